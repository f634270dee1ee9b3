/** Whether this value of `LANE_JEV_EFFORT` switches routing off. */
export function isSwitchedOff(value: string | undefined): boolean {
  return /^(?:0|off|false|no)$/i.test(value?.trim() ?? "");
}
