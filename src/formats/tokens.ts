/** Four ASCII characters to a token, and one token for any other UTF-16 unit. */
export function estimateTokens(text: string): number {
  const ascii = text.replace(/[\u0080-\uffff]+/g, '').length;
  return Math.ceil(ascii / 4) + text.length - ascii;
}
