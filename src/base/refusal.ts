/** Stops a question or a change, with a message for the user. */
export class Refusal extends Error {}

/** For `catch`: gives a refusal back as a value, and throws any other error on. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** For `catch`, where a refusal only means that there is no result. */
export const ignoreRefusal = (error: unknown): undefined => void asRefusal(error);
