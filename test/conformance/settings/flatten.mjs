const isEmpty = (value) => value === undefined || JSON.stringify(value) === '{}';
const withoutEmpty = (object) => Object.fromEntries(Object.entries(object).filter(([, value]) => !isEmpty(value)));
const mapValues = (object = {}, work) => Object.fromEntries(Object.entries(object).map(([key, it]) => [key, work(it)]));

/** Lists each distinct shape once, and refers to it by its place. The shape of the whole file comes last. */
export function flatten(root) {
  const places = new Map();

  function flatObject(object) {
    return withoutEmpty({
      ...object,
      keys: mapValues(object.keys, placeOf),
      rest: placeOf(object.rest),
      variants: mapValues(object.variants, flatObject),
    });
  }

  function placeOf(shape) {
    if (!shape) return undefined;
    const { list, object } = shape.accepts;
    const accepts = {
      ...shape.accepts,
      list: list && { ...list, of: placeOf(list.of) },
      object: object && flatObject(object),
    };
    if (shape.ifWrong === undefined && Object.values(accepts).every(isEmpty)) return undefined;
    const text = JSON.stringify(withoutEmpty({ ...shape, accepts }));
    if (!places.has(text)) places.set(text, places.size);
    return places.get(text);
  }

  placeOf(root);
  return `[\n${[...places.keys()].join(',\n')}\n]\n`;
}
