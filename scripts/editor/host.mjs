const hasDisplay = process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Desktop VS Code where there is a display, else code-server. Naming a code-server version selects it anywhere. */
export const { openWindow, runInHost, showToPerson, WINDOWS_AT_ONCE } = await import(
  hasDisplay && !process.env.MEMORY_STACK_CODE_SERVER ? './desktop.mjs' : './code-server.mjs'
);
