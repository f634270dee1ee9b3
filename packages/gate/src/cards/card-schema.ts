import * as z from "zod";
import { checkList, listOf, numeric, prose, separated, word, yesOrNo } from "../input/lenient.js";
import { MEASURE_FORM, parseMeasure } from "../task/measure.js";
import { TIERS } from "../task/task.js";

const NEWEST_CARD_VERSION = 2;

const notes = listOf(prose);
const paths = separated(word);
const measure = prose.refine((text) => parseMeasure(text) !== undefined, {
  message: "cannot be measured",
  params: { remedy: `Write it as: ${MEASURE_FORM}.` },
});
const tier = word.transform((text) => text.toLowerCase()).pipe(z.enum(TIERS));

/** Every key is optional here, so that one bad key hides no other problem. `readCard` asks for those it needs. */
export const cardSchema = z
  .looseObject({
    schema_version: numeric(z.number())
      .refine((version) => version <= NEWEST_CARD_VERSION, {
        message: `is newer than ${NEWEST_CARD_VERSION}, the newest that this Lane Stack reads`,
        params: { remedy: "Update Lane Stack." },
      })
      .describe("1 or 2, on cards of the earlier conveyor."),
    id: word.describe("Unique in the run. Unset: the file's name."),
    title: prose.describe("The commit's subject. Unset: the start of the objective."),
    objective: prose.describe("What to do, and why. It or `title` is required."),
    commit_message: prose.describe("The commit's whole message."),
    owns_paths: paths.describe("What the card may change. Required."),
    never_touch: paths.describe("Paths that it must not change, even if it owns them."),
    verification: checkList.describe("Shell commands that must pass. Unset: the project's checks."),
    acceptance: notes.describe("Criteria that reviewers judge."),
    measured_criteria: listOf(measure).describe(`\`${MEASURE_FORM}\`.`),
    review_tier: tier.describe(
      "`skip` allows only prose, `quick` has even prose reviewed, and `full` also sets `tests_fail_first`.",
    ),
    tests_fail_first: yesOrNo.describe("The work must add a test that fails on the base."),
    depends_on: separated(word).describe("The cards whose accepted work this one starts from."),
    rewrites_tests: z
      .union([yesOrNo, paths], "must be true, false or a list of paths")
      .describe("Approves changes to existing tests: `true` for all, or only the listed paths."),
    risk: prose.describe("A label that no rule reads."),
    lane: prose.describe("The capacity to try first, by its name, its agent or part of its model."),
    verify: prose.describe("`none`, or `smoke` or `tests`, which require `verification`."),
    project_cwd: word.describe("The checkout that absolute paths refer to."),
    read_first: notes.describe("A note for the writer and reviewers, as are the next five and keys of your own."),
    interfaces: notes,
    invariants: notes,
    out_of_scope: notes,
    expected_outputs: notes,
    context_selectors: notes,
    skills: notes.describe("The skills whose text the writer gets."),
    done_when: notes.describe("From version 1: further commands and criteria."),
    files: listOf(z.unknown()).describe("From version 1: stands in for `owns_paths`."),
  })
  .partial();

export type Card = z.output<typeof cardSchema>;

/** Keys whose values stay as they were typed: `001` is not 1, and `true` is a command. */
export const TEXT_KEYS = ["id", "depends_on", "owns_paths", "never_touch", "verification", "done_when", "files"];

/** The keys of a faulty card that are sound, so that the rest of it can still be examined. */
export function soundKeys(raw: object): Card {
  const entries = Object.entries(raw).filter(([key, value]) => cardSchema.safeParse({ [key]: value }).success);
  return cardSchema.parse(Object.fromEntries(entries));
}
