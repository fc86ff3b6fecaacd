// Any client can send our own methods. What is kept from one has to be sound, or it ends the server later.
import { ErrorCodes, ResponseError } from 'vscode-languageserver';
import { valueAt } from '../../base/collections';
import type { AskParams, View } from './protocol';

const isText = (value: unknown): value is string => typeof value === 'string';

const invalid = (key: string, kind: string): ResponseError =>
  new ResponseError(ErrorCodes.InvalidParams, `"${key}" has to be ${kind}.`);

export function textsIn(params: unknown, key: string): string[] {
  const value = valueAt(params, key);
  if (!Array.isArray(value) || !value.every(isText)) throw invalid(key, 'a list of strings');
  return value;
}

export function askParamsIn(params: unknown): AskParams {
  if (!isText(valueAt(params, 'question'))) throw invalid('question', 'a string');
  if (valueAt(params, 'params') === null) throw invalid('params', 'an object, or absent');
  return params as AskParams;
}

/** `null` counts as no choice, at any depth. */
export const viewIn = (params: unknown): View =>
  JSON.parse(JSON.stringify(params ?? {}), (_key, value: unknown) => value ?? undefined) as View;
