// The profiler does all the work. This only starts it, and shows what it wrote.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { cargoWords, findTests } from "./tests";
import { LineCosts, ReportPanel } from "./views";

const id = "soroban-cost-profiler";

interface TestRun {
  name: string;
  /** The package's. */
  folder: string;
  cargoWords: string[];
}

/** VS Code ends a session without a word if its adapter is missing, so this tries the command. */
async function profiler(): Promise<string> {
  const command = vscode.workspace.getConfiguration(id).get<string>("path") || id;
  await promisify(execFile)(command, ["--version"]).catch(() => {
    throw new Error(
      `Cannot run ${command}. Install it, or give its path in the setting ${id}.path.`,
    );
  });
  return command;
}

/** The folder of the file's Cargo package, if that uses the Soroban SDK. */
async function contractFolder(file: string): Promise<string | undefined> {
  const folder = path.dirname(file);
  const manifest = path.join(folder, "Cargo.toml");
  if (!existsSync(manifest)) return folder === file ? undefined : contractFolder(folder);
  return /soroban.sdk/.test(await readFile(manifest, "utf8")) ? folder : undefined;
}

async function provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
  const tests = findTests(document.getText());
  const folder = tests.length > 0 ? await contractFolder(document.fileName) : undefined;
  if (folder === undefined) return [];
  const file = path.relative(folder, document.fileName).split(path.sep);
  return tests.flatMap((test) => {
    const run: TestRun = { name: test.name, folder, cargoWords: cargoWords(file, test) };
    const lens = (title: string, command: string, tooltip: string): vscode.CodeLens =>
      new vscode.CodeLens(document.lineAt(test.line).range, {
        title,
        tooltip,
        command: `${id}.${command}`,
        arguments: [run],
      });
    return [
      lens("Profile", "profileTest", "Show what this test's contract calls cost on Wasm"),
      lens("Debug", "debugTest", "Step through this test's contract calls on Wasm"),
    ];
  });
}

function debugTest(run: TestRun): Thenable<boolean> {
  return vscode.debug.startDebugging(
    vscode.workspace.getWorkspaceFolder(vscode.Uri.file(run.folder)),
    {
      type: id,
      request: "launch",
      name: run.name,
      cwd: run.folder,
      args: ["test", "--", ...run.cargoWords],
    },
  );
}

/** Runs the profiler in the terminal, and returns when it has ended. */
async function runInTerminal(name: string, folder: string, words: string[]): Promise<void> {
  const process = new vscode.ProcessExecution(await profiler(), words, { cwd: folder });
  const task = new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, name, id, process);
  const execution = await vscode.tasks.executeTask(task);
  await new Promise<void>((resolve) => {
    const listener = vscode.tasks.onDidEndTask((event) => {
      if (event.execution !== execution) return;
      listener.dispose();
      resolve();
    });
  });
}

/** A command for a file, which is asked for unless it is given. */
function fileCommand(ending: string, show: (file: vscode.Uri) => Promise<void>) {
  return async (given?: vscode.Uri): Promise<void> => {
    const file =
      given ?? (await vscode.window.showOpenDialog({ filters: { [ending]: [ending] } }))?.[0];
    if (file === undefined) return;
    await show(file).catch((error: Error) =>
      vscode.window.showErrorMessage(`Cannot show ${path.basename(file.path)}: ${error.message}`),
    );
  };
}

export function activate(context: vscode.ExtensionContext): void {
  const costs = new LineCosts();
  const report = new ReportPanel();

  const profileTest = async (run: TestRun): Promise<void> => {
    const outputs = (context.storageUri ?? context.globalStorageUri).fsPath;
    const json = path.join(outputs, "suite.json");
    const html = path.join(outputs, "suite.html");
    await mkdir(outputs, { recursive: true });
    await rm(json, { force: true });
    const words = ["test", "-o", json, "-o", html, "--", ...run.cargoWords];
    await runInTerminal(`Profile ${run.name}`, run.folder, words);
    // Otherwise the terminal says why.
    if (!existsSync(json)) return;
    await costs.show(vscode.Uri.file(json));
    await report.show(vscode.Uri.file(html));
  };

  const commands = {
    profileTest,
    debugTest,
    showCosts: fileCommand("json", (file) => costs.show(file)),
    hideCosts: () => costs.show(),
    openReport: fileCommand("html", (file) => report.show(file)),
  };
  context.subscriptions.push(
    costs,
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`${id}.${name}`, run),
    ),
    vscode.languages.registerCodeLensProvider(
      { language: "rust" },
      {
        provideCodeLenses,
        // A lens that a stop pushed out of view is left with a dead command.
        onDidChangeCodeLenses: (refresh) =>
          vscode.debug.onDidTerminateDebugSession(() => refresh()),
      },
    ),
    vscode.debug.registerDebugAdapterDescriptorFactory(id, {
      createDebugAdapterDescriptor: async (session) =>
        new vscode.DebugAdapterExecutable(await profiler(), ["debug"], {
          cwd: session.workspaceFolder?.uri.fsPath,
        }),
    }),
  );
}
