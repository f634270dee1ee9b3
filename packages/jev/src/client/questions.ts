import { isRecord } from "../json.js";

/** Jev never sees a question's name. Point at the state from the instructions, by a path in backticks. */
export type Question =
  | { type: "noul"; instructions: string; criteria?: { true: string; false: string } }
  | { type: "choice"; instructions: string; criteria: Readonly<Record<string, string | null>> }
  | { type: "score"; instructions: string; criteria: readonly string[] };

export type Questions = Readonly<Record<string, Question>>;

/** `noul` is the probability of yes, and `score` the expected level, counted from 0. */
export type AnswerTo<Q extends Question> = Q extends { type: "choice" }
  ? {
      type: "choice";
      choice: keyof Q["criteria"] & string;
      confidence: number;
      probabilities: Partial<Record<keyof Q["criteria"], number>>;
    }
  : Q extends { type: "score" }
    ? { type: "score"; score: number; confidence: number }
    : { type: "noul"; noul: number };

export type Answers<Q extends Questions> = { [Name in keyof Q]: AnswerTo<Q[Name]> };

/** Whether `answer` has the type that `question` asks for, with every value in range. */
export function isAnswerTo(question: Question, answer: unknown): boolean {
  if (!isRecord(answer) || answer.type !== question.type) return false;
  switch (question.type) {
    case "noul":
      return isUpTo(1, answer.noul);
    case "score":
      return isUpTo(question.criteria.length - 1, answer.score) && isUpTo(1, answer.confidence);
    case "choice": {
      const isLabel = (label: unknown): boolean => typeof label === "string" && Object.hasOwn(question.criteria, label);
      return (
        isLabel(answer.choice) &&
        isUpTo(1, answer.confidence) &&
        isRecord(answer.probabilities) &&
        Object.entries(answer.probabilities).every(([label, probability]) => isLabel(label) && isUpTo(1, probability))
      );
    }
  }
}

function isUpTo(max: number, value: unknown): boolean {
  return typeof value === "number" && value >= 0 && value <= max;
}
