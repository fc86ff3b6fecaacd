// The project's files and folders.
import { PathNames } from '../workspace/path-names';
import { underGivenFolder } from '../workspace/site';
import { type At, type Context, launchAt, type PathParams } from './context';

export interface FolderChoice {
  readonly path: string;
  readonly shownPath: string;
  readonly isPackage: boolean;
}

const MANIFEST =
  /^(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|pom\.xml|build\.gradle(\.kts)?|composer\.json|Gemfile|pubspec\.yaml|mix\.exs|Package\.swift|deno\.jsonc?|.+\.csproj)$/;

/** Relative to the launch folder. */
export async function files(context: Context, at: At): Promise<string[]> {
  const { folders } = await context.scans.get((await launchAt(context, at)).launch);
  return folders.flatMap(({ relative, files: names }) => names.map((name) => relative + name));
}

/** Scans anew, and gives the count of files. */
export async function rescan(context: Context, at: At): Promise<number> {
  await context.engine.disk.refresh();
  const { launch } = await launchAt(context, at);
  context.scans.drop(({ givenFolder }) => givenFolder === launch.givenFolder);
  return (await context.scans.get(launch)).fileCount;
}

export const cancelScans = ({ scans }: Context): void => scans.cancel();

/** The root of the repository, and below `launchFolder` each folder with a manifest or with instructions. */
export async function launchFolders(context: Context, at: At): Promise<FolderChoice[]> {
  const { launch } = await launchAt(context, at);
  const names = new PathNames(launch);
  const { folders } = await context.scans.get(launch);
  const packages = folders
    .filter(({ relative }) => relative && !/(^|\/)\./.test(relative))
    .filter((folder) => folder.instructionFolder === folder.path || folder.files.some((name) => MANIFEST.test(name)))
    .map(({ path }) => ({ path: underGivenFolder(launch, path), shownPath: names.path(path), isPackage: true }));
  const root = launch.git?.checkout;
  const isAbove = root !== undefined && root !== launch.folder;
  return isAbove ? [{ path: root, shownPath: names.absolute(root), isPackage: false }, ...packages] : packages;
}

/** As a person in the launch folder would write it. */
export async function shownPath({ engine }: Context, params: PathParams): Promise<string> {
  return new PathNames(await engine.site(params.launchFolder)).path(params.path);
}
