import type { Platform } from './environment';

/** Every other Unix counts as Linux. */
export const platformOf = (name: string): Platform => (name === 'win32' || name === 'darwin' ? name : 'linux');
