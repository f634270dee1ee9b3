import { hasShape, parseJson } from "@lane-stack/jev";
import { expect, test } from "vitest";

test.for([
  ['{"id":"a","tags":[],"more":null}', true],
  ['{"id":"a","pid":1,"tags":[{"name":"b"}]}', true],
  ['{"tags":[]}', false],
  ['{"id":1,"tags":[]}', false],
  ['{"id":"a","pid":null,"tags":[]}', false],
  ['{"id":"a","tags":{}}', false],
  ['{"id":"a","tags":[null]}', false],
  ['{"id":"a","tags":[', false],
  ["[]", false],
])("%s has the shape: %s", ([text, fits]) => {
  expect(hasShape(parseJson(text), { id: "string", pid: "number?", tags: [{ name: "string" }] })).toBe(fits);
});
