/**
 * What each feature should mean before any data is seen. Fitting pulls a weight towards its prior, never lets it take
 * the opposite sign, and leaves out every feature that has none.
 */
export const PRIORS = {
  mechanical: {
    ...{ size: -1, unknown: -1, sentences: -0.3, link: -0.5, question: -1, afterLong: -0.5, askedLong: -0.2 },
    ...{
      onlyChores: 1.5,
      opensWithChore: 1,
      offersChore: 1,
      onlyRemark: 0.5,
      smallEdit: 0.7,
      exactText: 2,
      afterVcs: 0.3,
    },
    ...{
      replyToLong: -0.5,
      replyToWeighty: -1,
      resume: -1.5,
      yes: 0.2,
      done: 0.7,
      shortRemark: 0.5,
      secondThoughts: -2,
      namesNoWork: -0.3,
    },
    ...{ vcs: 1.2, repo: 0.3, chore: 2.5, docs: 0.5, run: 0.5, destroy: 0.3 },
    ...{
      build: -0.5,
      feature: -1.5,
      test: -0.3,
      fix: -1,
      stuck: -1,
      ask: -0.7,
      doubt: -0.7,
      review: -2,
      plan: -2,
      depth: -1,
    },
  },
  hard: {
    ...{ size: 0.7, unknown: 0.5, sentences: 0.3, link: -0.2, shortQuestion: -0.5, pastedFailure: 0.3, opening: 0.5 },
    ...{
      onlyChores: -1.5,
      opensWithChore: -1,
      offersChore: -0.5,
      smallEdit: -0.7,
      opensWithReview: 0.7,
      wideWork: 0.5,
      weighty: 0.5,
    },
    ...{ replyToLong: 0.5, replyToWeighty: 0.7, replyToHard: 1.5, resume: 0.5, resumesWeighty: 1, afterLong: 0.5 },
    ...{ askedLong: -0.1, chore: -1, docs: -0.5, edit: -0.3, test: -0.2, feature: 0.5, fix: 0.2, doubt: 0.1 },
    ...{ stuck: 0.7, review: 0.4, plan: 0.8, hard: 3, depth: 0.5, breadth: 0.2, auth: 0.7, migrate: 0.8, live: 1 },
    ...{ ship: 0.7, money: 0.5, shortRemark: -0.3 },
  },
} satisfies Record<string, Record<string, number>>;
