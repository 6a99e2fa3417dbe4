// The data that viewer_data.cpp writes into a report. Its text is printable, but not escaped.

export interface Frame {
  /** The longest first. */
  captions: string[];
  style: string;
  figure: string;
  detail: string;
}

export interface Callout {
  node: number;
  text: string;
  caught: boolean;
}

/** Node 0 is the root, and parents come before their children. */
export interface Flame {
  isDifference: boolean;
  legend: { text: string; style: string }[];
  frames: Frame[];
  /** These three are by node. */
  parents: number[];
  frameOf: number[];
  calls: number[];
  series: { title: string; unit: string; self: number[] }[];
  shownSeries: number;
  callouts: Callout[];
}

/** An SVG file's data. */
export interface Picture extends Flame {
  heading: { title: string; verdict: string; failed: boolean; subtitle: string };
}

/** Costs are by series. */
export interface FunctionCost {
  frame: number;
  self: number[];
  total: number[];
  calls: number;
}

export interface LineCost {
  line: number;
  self: number[];
  total: number[];
  runs: number;
  unexecuted: number;
  uncertain: number[];
}

export interface ContractCost {
  /** Empty for the host's work outside any contract. */
  name: string;
  symbols: string;
  self: number[];
  total: number[];
}

export interface SourceFile {
  /** With its contract, where several files have one path. */
  path: string;
  /** Equal for equal text. */
  id?: string;
  text: string[] | null;
  costs: LineCost[];
  /** In a suite: the lines with code that no test ran. */
  missed?: number[];
}

export interface SuiteCall {
  test: string;
  call: string;
  outcome: string;
  remark: string;
  /** CPU, memory and fee. */
  figures: number[];
  page: number;
}

export interface Report {
  flame: Flame;
  /** By node: the line to open for it. The file is -1 if there is none. */
  fileOf: number[];
  lineOf: number[];
  functions: FunctionCost[];
  /** By frame; null for a loop, a label or a part, which belong to the function above them. */
  functionOf: (number | null)[];
  files: SourceFile[];
  contracts: ContractCost[];
  /** By series: the cost of code that has debug information, but no line. */
  withoutLine: number[];
  marks: { place: [file: number, line: number]; text: string; style: string }[];
}

// The viewer's own shapes, as in flame/layout.hpp.

export interface Box {
  node: number;
  row: number;
  x: number;
  width: number;
  total: number;
  isRest: boolean;
  caption: string;
  figure: string;
  captionX: number;
  isCaptionOutside: boolean;
}

export interface Pill extends Callout {
  row: number;
  x: number;
  width: number;
  anchorRow: number;
  anchorX: number;
}
