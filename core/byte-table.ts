/** For each byte, 1 if it matches as a character. A loop over megabytes asks this in place of the pattern. */
export function bytesWhere(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))))
}
