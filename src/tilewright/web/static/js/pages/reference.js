// The API's reference, drawn from its OpenAPI description so that it needs no network.

import { send } from "../api.js";
import { fill, h } from "../dom.js";

/**
 * The parts of OpenAPI that are drawn.
 * @typedef {{$ref?: string, anyOf?: Schema[], enum?: string[], type?: string, items?: Schema, minimum?: number,
 *   maximum?: number, properties?: Record<string, Schema>, required?: string[], default?: unknown,
 *   description?: string}} Schema
 * @typedef {{name: string, schema: Schema, required: boolean}} Field
 * @typedef {{content?: Record<string, {schema?: Schema}>}} Message
 * @typedef {{summary: string, description: string, parameters?: Field[], requestBody?: Message,
 *   responses: Record<string, Message | undefined>}} Operation
 * @typedef {(schema: Schema) => Schema} Resolve
 */

const prose = (text = "") =>
  text.split("\n\n").map((part) =>
    h(
      "p",
      part.split("`").map((run, index) => (index % 2 ? h("code", run) : run)),
    ),
  );

/** @param {Schema} schema @param {Resolve} resolve @returns {string | undefined} */
function typeName(schema, resolve) {
  const { anyOf, enum: values, type, items, properties, minimum, maximum } = resolve(schema);
  if (anyOf)
    return anyOf
      .filter((one) => one.type !== "null")
      .map((one) => typeName(one, resolve))
      .join(" or ");
  if (values) return values.join(" | ");
  if (items) return `list of ${typeName(items, resolve)}`;
  if (properties) return `{${Object.keys(properties).join(", ")}}`;
  return minimum != null && maximum != null ? `${type}, ${minimum} to ${maximum}` : type;
}

/** The fields of an object's schema. Only those of a request are marked as `required`. @param {Schema} schema @param {string[]} [required] */
const fieldsOf = ({ properties = {} }, required = []) =>
  Object.entries(properties).map(([name, schema]) => ({ name, schema, required: required.includes(name) }));

/** Each shape that a route's answer may have. @param {Operation} route @param {Resolve} resolve */
function drawAnswers(route, resolve) {
  const [type, { schema = {} }] = Object.entries(route.responses[200]?.content ?? {})[0] ?? ["", {}];
  const title = type.endsWith("ndjson") ? "Each line of the answer" : "Answer";
  return (schema.anyOf ?? [schema]).map((shape, index) =>
    drawFields(index ? "Or" : title, fieldsOf(resolve(shape)), resolve),
  );
}

/** @param {string} title @param {Field[]} fields @param {Resolve} resolve */
function drawFields(title, fields, resolve) {
  const rows = fields.map(({ name, schema, required }) =>
    h(
      "tr",
      h("td", h("code", name)),
      h(
        "td.muted",
        typeName(schema, resolve),
        required ? "; required" : schema.default != null && `; default ${schema.default}`,
      ),
      h(
        "td",
        prose(schema.description).map((part) => [...part.childNodes]),
      ),
    ),
  );
  return rows.length > 0 && [h("h2", title), h("table.small", h("tbody", rows))];
}

/** @param {string} path @param {string} method @param {Operation} route @param {Resolve} resolve */
function drawRoute(path, method, route, resolve) {
  const body = resolve(route.requestBody?.content?.["application/json"]?.schema ?? {});
  return h(
    "details.card.flush.route",
    h("summary", h("span.pill", method.toUpperCase()), h("code", path), h("span.muted", route.summary)),
    h(
      "div.stack",
      prose(route.description),
      drawFields("Parameters", route.parameters ?? [], resolve),
      drawFields("JSON body", fieldsOf(body, body.required), resolve),
      drawAnswers(route, resolve),
    ),
  );
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function mount(root, { signal }) {
  const response = await send(/** @type {Route} */ ("GET /openapi.json"), { signal });
  /** @type {{info: Record<string, string>, paths: Record<string, Record<string, Operation>>, components: {schemas: Record<string, Schema>}}} */
  const { info, paths, components } = await response.json();
  /** @type {Resolve} */
  const resolve = (schema) => (schema.$ref ? components.schemas[schema.$ref.replace(/.*\//, "")] : schema);
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => drawRoute(path, method, route, resolve)),
  );
  const source = h("p", h("a", { href: "api/v1/openapi.json" }, "OpenAPI description"));
  fill(
    root,
    h(
      "div.column.stack",
      h("header", h("h1", info.title), prose(info.description), source),
      h("div.stack", routes),
    ),
  );
}
