import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import ts from 'typescript';

/** The code blocks of a page that are in this language. */
export function examples(page, language) {
  const blocks = readFileSync(page, 'utf8').matchAll(/^```(\w+)[^\n]*\n(.*?)^```/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}

/** Writes a page's TypeScript examples into `folder`, from which they can import the package. */
export function writeExamples(page, folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return examples(page, 'ts').map((code, at) => (writeFileSync(`${folder}/${at}.ts`, code), `${folder}/${at}.ts`));
}

/** What strict `tsc` has to say about these files, and about the package's own declarations. */
export function typeErrors(files) {
  const options = { strict: true, noEmit: true, target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.NodeNext, types: [] };
  const host = ts.createCompilerHost(options);
  return ts.formatDiagnostics(ts.getPreEmitDiagnostics(ts.createProgram(files, options, host)), host);
}
