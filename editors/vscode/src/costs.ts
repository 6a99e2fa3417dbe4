// Reads what each line cost from a saved profile or suite. docs/reports.md has their keys.

export interface Cost {
  cpu: number;
  memory: number;
  fee: number;
}

export interface Costs {
  total: number;
  /** By line, from 1. Each has all that the line called. */
  linesOf(path: string, text: string): Map<number, Cost>;
}

interface SavedStack extends Partial<Cost> {
  parent?: number;
  file_index?: number;
  line?: number;
}

interface SavedProfile {
  totals: Cost;
  files: { path: string; text?: string }[];
  stacks: SavedStack[];
}

interface SavedSuite {
  calls: { totals: Cost }[];
  coverage: { file: string; costs?: (Cost & { line: number })[] }[];
}

function sameText(first: string, second: string): boolean {
  const plain = (text: string): string => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  return plain(first) === plain(second);
}

/** A profile has the text of its files, so an edited one gets no costs. */
function costsOfProfile({ totals, files, stacks }: SavedProfile): Costs {
  const linesOf = (_path: string, text: string): Map<number, Cost> => {
    const isOwn = files.map((file) => file.text !== undefined && sameText(file.text, text));
    const lines = new Map<number, Cost>();
    // For each stack, the file's lines that are on it. A recursion has a line several times.
    const onStack: Set<number>[] = [];
    for (const stack of stacks) {
      const outer = onStack[stack.parent ?? 0] ?? new Set<number>();
      const own =
        isOwn[stack.file_index ?? -1] && stack.line ? new Set(outer).add(stack.line) : outer;
      onStack.push(own);
      for (const line of own) {
        const sum = lines.get(line) ?? { cpu: 0, memory: 0, fee: 0 };
        for (const key of ["cpu", "memory", "fee"] as const) sum[key] += stack[key] ?? 0;
        lines.set(line, sum);
      }
    }
    return lines;
  };
  return { total: totals.cpu, linesOf };
}

/** A suite's paths start from the folder that it was made in. The longest that fits is taken. */
function costsOfSuite({ calls, coverage }: SavedSuite): Costs {
  const linesOf = (path: string): Map<number, Cost> => {
    const [best] = coverage
      .filter(({ file }) => path.endsWith(file.replace(/^(\.*\/)*/, "/")))
      .sort((first, second) => second.file.length - first.file.length);
    return new Map(best?.costs?.map(({ line, ...cost }) => [line, cost]));
  };
  return { total: calls.reduce((sum, call) => sum + call.totals.cpu, 0), linesOf };
}

export function readCosts(json: string): Costs {
  const saved = JSON.parse(json);
  if (saved?.format_version === 1 && saved.kind === "suite") return costsOfSuite(saved);
  if (saved?.format_version === 1 && Array.isArray(saved.stacks)) return costsOfProfile(saved);
  throw new Error("it is not a profile or a suite of version 1; save one with -o FILE.json");
}
