// Finds the tests in a Rust file, and the words with which Cargo runs one.

export interface Test {
  /** Counts from 0. */
  line: number;
  /** Within the file: "fees::rounds_down". */
  name: string;
}

const testAttribute = /^\s*#\[(\w+::)*test\b/;
const functionStart = /^\s*(?:pub(?:\(\w+\))?\s+)?(?:async\s+)?fn\s+(\w+)/;
const moduleStart = /^\s*(?:pub(?:\(\w+\))?\s+)?mod\s+(\w+)\s*\{\s*$/;

/** Inline modules are told by their indentation, as rustfmt leaves it. */
export function findTests(text: string): Test[] {
  const tests: Test[] = [];
  const modules: { name: string; indent: number }[] = [];
  let attributeLine: number | undefined;
  text.split(/\r?\n/).forEach((source, line) => {
    const indent = source.search(/\S/);
    if (source[indent] === "}" && modules.at(-1)?.indent === indent) modules.pop();
    const moduleName = moduleStart.exec(source)?.[1];
    if (moduleName) modules.push({ name: moduleName, indent });
    if (testAttribute.test(source)) attributeLine = line;
    const name = functionStart.exec(source.replace(/^\s*(#\[.*?\]\s*)+/, ""))?.[1];
    if (name === undefined || attributeLine === undefined) return;
    tests.push({ line: attributeLine, name: [...modules.map((it) => it.name), name].join("::") });
    attributeLine = undefined;
  });
  return tests;
}

/** `file` is the path from the package's folder, part by part. */
export function cargoWords(file: string[], test: Test): string[] {
  const [folder, ...rest] = file.map((part) => part.replace(/\.rs$/, ""));
  const exactly = (modules: string[]): string[] => [
    [...modules, test.name].join("::"),
    "--",
    "--exact",
  ];
  if (folder === "src") {
    const isRoot = rest.length === 1 && rest[0] === "lib";
    return ["--lib", ...exactly(isRoot ? [] : rest.filter((part) => part !== "mod"))];
  }
  if (folder === "tests" && rest.length === 1) return ["--test", ...rest, ...exactly([])];
  // The file's module cannot be told from its path.
  return [test.name];
}
