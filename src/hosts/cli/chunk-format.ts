// What the build and the start script have to agree on.

/** Below dist. Another Node.js looks in another folder, and finds none. */
export const CACHE_FOLDER = `cache/${process.version}-${process.platform}-${process.arch}`;

export const wrapped = (source: string): string => `(function(module,require,__dirname){${source}\n})`;
