import { readFileSync } from "node:fs";
import { Ajv, type ValidateFunction } from "ajv";
import formats from "ajv-formats";

interface Schema {
  $ref?: string;
  type?: string;
  format?: string;
  nullable?: boolean;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  oneOf?: Schema[];
  anyOf?: Schema[];
  allOf?: Schema[];
}

interface Content {
  $ref?: string;
  content?: { "application/json"?: { schema: Schema } };
}

export interface Operation {
  operationId: string;
  parameters?: Array<{ $ref?: string; name: string; in: string; schema: Schema }>;
  requestBody?: Content;
  responses: Record<string, Content>;
}

interface Description {
  paths: Record<string, Record<string, Operation>>;
  components: Record<string, Record<string, unknown>>;
}

const FILLERS: Record<string, unknown> = { integer: 1, number: 1, boolean: false, array: [], object: {} };
const FORMATTED: Record<string, string> = {
  uri: "https://example.com/",
  "date-time": "2026-01-01T00:00:00Z",
  email: "a@example.com",
};

const text = readFileSync(new URL("../../data/github/openapi.json", import.meta.url), "utf8");
const description = JSON.parse(text, toJsonSchema) as Description;
const ajv = new Ajv({
  strict: false,
  logger: false,
  inlineRefs: false,
  validateSchema: false,
  code: { optimize: false },
});
formats.default(ajv, { mode: "fast" });
ajv.addSchema({ components: { schemas: description.components.schemas } }, "github");
const validators = new WeakMap<Schema, ValidateFunction>();

const routes = Object.entries(description.paths).map(([path, methods]) => ({
  pattern: new RegExp(`^${path.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`),
  methods,
}));

export function findOperation(
  method: string,
  path: string,
): { operation: Operation; named: Record<string, string> } | undefined {
  for (const { pattern, methods } of routes) {
    const [match, operation] = [pattern.exec(path), methods[method.toLowerCase()]];
    if (!match || !operation) continue;
    return {
      operation,
      named: Object.fromEntries(
        Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]),
      ),
    };
  }
  return undefined;
}

/** How a request departs from GitHub's description. A field that GitHub would ignore counts too. */
export function requestFaults(operation: Operation, query: URLSearchParams, body: object | undefined): string[] {
  const parameters = (operation.parameters ?? []).map(resolved).filter((parameter) => parameter.in === "query");
  const faults = [...query].flatMap(([name, value]) => {
    const schema = parameters.find((parameter) => parameter.name === name)?.schema;
    return schema
      ? faultsOf(schema, schema.type === "string" ? value : JSON.parse(value))
      : [`no query parameter ${name}`];
  });
  const schema = schemaOf(operation.requestBody);
  if (!body || !schema) return body ? [...faults, "it takes no body"] : faults;
  const known = [resolved(schema), ...(schema.oneOf ?? [])].flatMap(({ properties = {} }) => Object.keys(properties));
  return [
    ...faults,
    ...faultsOf(schema, body),
    ...Object.keys(body)
      .filter((key) => !known.includes(key))
      .map((key) => `no field ${key}`),
  ];
}

/** The answer with every further field that GitHub promises filled in, and how it still departs from the description. */
export function completeResponse(
  operation: Operation,
  status: number,
  body: unknown,
): { body: unknown; faults: string[] } {
  const response = operation.responses[status];
  if (!response) return { body, faults: [`it never answers ${status}`] };
  const schema = schemaOf(response);
  const whole = schema ? fill(schema, body) : body;
  return { body: whole, faults: schema ? faultsOf(schema, whole) : [] };
}

function fill(given: Schema, value: unknown): unknown {
  const schema = resolved(given);
  if (value === null || (value === undefined && schema.nullable)) return null;
  if (Array.isArray(value)) return value.map((item) => fill(schema.items ?? {}, item));
  const choices = schema.properties ? undefined : (schema.oneOf ?? schema.anyOf);
  const filled = choices?.map((choice) => ({ choice, whole: fill(choice, value) }));
  if (filled) return (filled.find(({ choice, whole }) => faultsOf(choice, whole).length === 0) ?? filled[0])?.whole;
  if (schema.allOf) return schema.allOf.reduce<unknown>((whole, part) => fill(part, whole), value);
  if (!schema.properties)
    return value ?? schema.enum?.[0] ?? FILLERS[schema.type ?? ""] ?? FORMATTED[schema.format ?? ""] ?? "filler";
  const fields = (value ?? {}) as Record<string, unknown>;
  const names = new Set([
    ...(schema.required ?? []),
    ...Object.keys(fields).filter((name) => fields[name] !== undefined),
  ]);
  return Object.fromEntries([...names].map((name) => [name, fill(schema.properties?.[name] ?? {}, fields[name])]));
}

function faultsOf(schema: Schema, value: unknown): string[] {
  const validate = validators.get(schema) ?? ajv.compile(schema);
  validators.set(schema, validate);
  return validate(value) ? [] : [ajv.errorsText(validate.errors)];
}

function schemaOf(content: Content | undefined): Schema | undefined {
  return content && resolved(content).content?.["application/json"]?.schema;
}

function resolved<T extends { $ref?: string }>(item: T): T {
  const [, , kind = "", name = ""] = item.$ref?.split("/") ?? [];
  return item.$ref ? (description.components[kind]?.[name] as T) : item;
}

/** OpenAPI 3.0 has three habits that JSON Schema lacks. */
function toJsonSchema(key: string, value: unknown): unknown {
  if (key === "$ref" && typeof value === "string") return `github${value}`;
  const schema = value as Schema | null;
  if (schema?.nullable !== true) return value;
  const { nullable: _, ...rest } = schema;
  return schema.type
    ? { ...schema, ...(schema.enum && { enum: [...new Set([...schema.enum, null])] }) }
    : { anyOf: [{ enum: [null] }, rest] };
}
