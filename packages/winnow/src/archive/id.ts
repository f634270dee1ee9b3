const RADIX = 36;
const HASH_DIGITS = 7;
const { imul } = Math;

/**
 * Seven digits of a hash of the text, then a check digit. The check tells a mistyped id from an expired one, and a
 * real stub from text that only looks like one.
 */
export function archiveId(text: string): string {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let index = 0, { length } = text; index < length; index++) {
    low = imul(low ^ text.charCodeAt(index), 0x01000193);
    high = imul(high ^ low, 0x85ebca6b) ^ (high >>> 15);
  }
  const hash = ((high >>> 12) * 2 ** 32 + (low >>> 0)) % RADIX ** HASH_DIGITS;
  const digits = hash.toString(RADIX).padStart(HASH_DIGITS, "0");
  return digits + checkDigit(digits);
}

export function isArchiveId(id: string): boolean {
  return /^[0-9a-z]{8}$/.test(id) && id.endsWith(checkDigit(id.slice(0, HASH_DIGITS)));
}

/** Each weight is coprime with 36, so any one wrong digit shows. */
function checkDigit(digits: string): string {
  const weights = [1, 5, 7, 11, 13, 17, 19];
  const sum = weights.reduce((total, weight, index) => total + weight * parseInt(digits.charAt(index), RADIX), 1);
  return (sum % RADIX).toString(RADIX);
}
