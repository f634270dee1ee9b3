// What makes a row of a log worth showing. A higher value outlasts a lower one when there is no room for both.

export const none = 0;
export const diff = 1;
export const context = 2;
export const failure = 3;
export const summary = 4;
