/** Stops a question or a change, with a message for the user. */
export class Refusal extends Error {}
