// Costs beside the lines, and the HTML report in a panel.

import * as vscode from "vscode";
import { type Cost, type Costs, readCosts } from "./costs";

async function readText(file: vscode.Uri): Promise<string> {
  return new TextDecoder().decode(await vscode.workspace.fs.readFile(file));
}

function decorationOf(line: vscode.TextLine, cost: Cost, total: number): vscode.DecorationOptions {
  const [cpu, memory, fee] = [cost.cpu, cost.memory, cost.fee].map((it) => it.toLocaleString("en"));
  const share = ((100 * cost.cpu) / total).toFixed(1);
  return {
    range: new vscode.Range(line.range.end, line.range.end),
    renderOptions: { after: { contentText: `${cpu} CPU · ${share}%` } },
    hoverMessage: `With all that this line calls: ${cpu} instructions, ${memory} bytes, and ${fee} of the fee.`,
  };
}

export class LineCosts implements vscode.Disposable {
  private costs: Costs | undefined;
  /** Their lines may have moved since the costs were read. */
  private readonly edited = new Set<string>();
  private readonly style = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("editorCodeLens.foreground"), margin: "0 0 0 2em" },
  });
  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidChangeVisibleTextEditors(() => this.draw()),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length === 0 || this.edited.has(document.uri.path)) return;
      this.edited.add(document.uri.path);
      this.draw();
    }),
  );

  /** Without a file, hides them. */
  async show(file?: vscode.Uri): Promise<void> {
    this.costs = file && readCosts(await readText(file));
    this.edited.clear();
    this.draw();
  }

  dispose(): void {
    this.listeners.dispose();
    this.style.dispose();
  }

  private draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      const costs = this.edited.has(document.uri.path) ? undefined : this.costs;
      const decorations = [...(costs?.linesOf(document.uri.path, document.getText()) ?? [])]
        .filter(([line, cost]) => cost.cpu > 0 && line <= document.lineCount)
        .map(([line, cost]) => decorationOf(document.lineAt(line - 1), cost, costs?.total ?? 1));
      editor.setDecorations(this.style, decorations);
    }
  }
}

export class ReportPanel {
  private panel: vscode.WebviewPanel | undefined;

  async show(file: vscode.Uri): Promise<void> {
    const html = await readText(file);
    if (this.panel === undefined) {
      this.panel = vscode.window.createWebviewPanel(
        "soroban-cost-profiler.report",
        "Cost report",
        { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
        { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] },
      );
      this.panel.onDidDispose(() => (this.panel = undefined));
    }
    this.panel.webview.html = html;
    this.panel.reveal(undefined, true);
  }
}
