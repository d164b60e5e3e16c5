/** The API page: each route of the OpenAPI document, with a form to try it. */

import { api, LatestTask, UserError } from "../common/api.js";
import { el, html, say } from "../common/dom.js";

/** @typedef {Record<string, any>} Schema */

/** @type {Record<string, Schema>} */
let schemas = {};

/** @param {Schema} schema */
const resolved = (schema) => (schema.$ref ? schemas[schema.$ref.split("/").at(-1)] : schema);
/** @param {Schema | undefined} message */
const schemaOf = (message) => message && resolved(message.content["application/json"].schema);
/** @param {string} text Backticks mark code. */
const prose = (text = "") =>
  text.split("`").map((run, at) => (at % 2 ? html("code", {}, run) : run));

/**
 * @param {Schema} given
 * @returns {string}
 */
function typeOf(given) {
  const schema = resolved(given);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.enum) return schema.enum.map(JSON.stringify).join(" | ");
  if (schema.prefixItems) return `[${schema.prefixItems.map(typeOf).join(", ")}]`;
  return schema.items ? `${typeOf(schema.items)}[]` : (schema.format ?? schema.type ?? "any");
}

/**
 * The schema itself if it describes an object, or else that of an object nested in it.
 * @param {Schema} given
 * @returns {Schema | undefined}
 */
function objectIn(given) {
  const schema = resolved(given);
  if (schema.properties) return schema;
  return [schema.items, schema.additionalProperties, ...(schema.anyOf ?? [])]
    .filter(Boolean)
    .map(objectIn)
    .find(Boolean);
}

/**
 * @param {Schema} schema
 * @returns {HTMLElement}
 */
function fieldsOf(schema) {
  const rows = Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    const defaultText = "default" in field ? ` = ${JSON.stringify(field.default)}` : "";
    const inner = objectIn(field);
    const type = html("code", { class: "muted" }, typeOf(field) + defaultText);
    return [
      html("dt", {}, html("code", {}, name)),
      html("dd", {}, type, " ", ...prose(field.description), inner ? fieldsOf(inner) : ""),
    ];
  });
  return html("dl", { class: "fields" }, ...rows);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Schema | undefined} body
 */
function tryItForm(method, path, body) {
  const examples = Object.entries(body?.properties ?? {}).flatMap(([name, { examples }]) =>
    examples ? [[name, examples[0]]] : [],
  );
  const request = html("textarea", {
    rows: 4,
    spellcheck: "false",
    "aria-label": "The request",
    hidden: !body,
  });
  request.value = JSON.stringify(Object.fromEntries(examples));
  const output = html("pre", { tabindex: 0, role: "status", hidden: true });
  const sending = new LatestTask(output);
  const click = () =>
    sending.run(async (signal) => {
      const sent = body && { body: request.value, headers: { "Content-Type": "application/json" } };
      output.hidden = false;
      say(output, "Waiting for the answer…");
      try {
        const response = await fetch(path, { method, signal, ...sent });
        say(output, `${response.status}\n${JSON.stringify(await response.json(), null, 2)}`);
      } catch {
        throw new UserError("there was no answer in JSON. Is wordlace still running?");
      }
    });
  request.addEventListener("input", () => {
    sending.cancel();
    output.hidden = true;
  });
  return [request, html("button", { click }, "Send"), output];
}

/** @param {{method: string, path: string, operation: Schema}} route */
function routeOf({ method, path, operation }) {
  const body = schemaOf(operation.requestBody);
  const parts = html(
    "div",
    { class: "stack" },
    ...(body ? [html("h3", {}, "Takes"), fieldsOf(body)] : []),
    html("h3", {}, "Gives"),
    fieldsOf(schemaOf(operation.responses[200]) ?? {}),
    html("h3", {}, "Try it"),
    ...tryItForm(method, path, body),
  );
  const about = html("span", { class: "muted" }, ...prose(operation.description));
  return html(
    "details",
    { class: "card" },
    html("summary", {}, html("code", {}, `${method} ${path}`), about),
    parts,
  );
}

new LatestTask(el("message")).run(async () => {
  const { info, paths, components } = await api("openapi.json");
  schemas = components.schemas;
  el("description").append(...prose(info.description));
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      method: method.toUpperCase(),
      path,
      operation,
    })),
  );
  for (const tag of new Set(routes.map(({ operation }) => operation.tags[0]))) {
    const own = routes.filter(({ operation }) => operation.tags[0] === tag);
    el("routes").append(html("h2", {}, tag), ...own.map(routeOf));
  }
});
