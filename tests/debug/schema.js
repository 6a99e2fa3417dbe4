// Checks messages against the protocol's published schema, which is looked for in
// $COSTPROF_DAP_SCHEMA, or else in ../shared/dap beside the checkout.

import { existsSync, readFileSync } from "node:fs";
import Ajv from "ajv-draft-04";

const file =
  process.env.COSTPROF_DAP_SCHEMA ??
  new URL("../../../shared/dap/debugAdapterProtocol.json", import.meta.url);
const schema = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
const validator = new Ajv({ strict: false, validateFormats: false });
if (schema) validator.addSchema(schema, "dap");

export const hasSchema = schema !== undefined;

/** Why the message is not what its type's definition says; empty if it is, or without a schema. */
export function violation(message) {
  if (!hasSchema) return "";
  const title = (word) => word[0].toUpperCase() + word.slice(1);
  let definition = "ErrorResponse";
  if (message.type === "event") definition = `${title(message.event)}Event`;
  if (message.success) definition = `${title(message.command)}Response`;
  if (validator.validate(`dap#/definitions/${definition}`, message)) return "";
  return `${definition}: ${validator.errorsText()} in ${JSON.stringify(message)}`;
}
