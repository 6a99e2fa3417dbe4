// node compile.cjs SOURCE.mo OUTPUT.wasm
const fs = require("node:fs");
const motoko = require("motoko");

const [source, output] = process.argv.slice(2);
motoko.write(source, fs.readFileSync(source, "utf8"));
fs.writeFileSync(output, motoko.wasm(source, "ic").wasm);
