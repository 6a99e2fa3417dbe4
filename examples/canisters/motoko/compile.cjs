// node compile.cjs NAME...: compiles each NAME.mo of this folder to NAME.wasm.
const fs = require("node:fs");
const motoko = require("motoko");

for (const file of fs.readdirSync(".").filter((name) => name.endsWith(".mo"))) {
  motoko.write(file, fs.readFileSync(file, "utf8"));
}
for (const name of process.argv.slice(2)) {
  fs.writeFileSync(`${name}.wasm`, motoko.wasm(`${name}.mo`, "ic").wasm);
}
