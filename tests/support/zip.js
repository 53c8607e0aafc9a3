// Archives made and read by Info-ZIP, which is not the library that we use.
import { execFileSync } from 'node:child_process';

/** Packs what is in `folder`, and returns the archive's path. */
export function zipOf(folder, archive, ...options) {
  execFileSync('zip', ['-q', '-r', ...options, archive, '.'], { cwd: folder });
  return archive;
}

/** Returns the folder. */
export function unzip(archive, folder) {
  execFileSync('unzip', ['-q', archive, '-d', folder]);
  return folder;
}
