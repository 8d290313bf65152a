// Usage: tidy.mjs BUILD_DIR JOBS FILE...
// Runs clang-tidy on the sources among FILE; headers are checked through the sources that include them.
// Clang cannot read the precompiled headers of g++, so this makes its own, which more than halves the time.
import { execFile } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { promisify } from "node:util";

const run = (program, args, options) => promisify(execFile)(program, args, { maxBuffer: 2 ** 28, ...options });
const [buildDir, jobs, ...files] = process.argv.slice(2);
const workDir = join(buildDir, "lint");
const clang = (program) => program + (process.env.SIGHTGLASS_CLANG_SUFFIX ?? "");

// This pass also shows that every source compiles with the standard library of macOS, and with iterators that are
// no pointers, as those of MSVC are not.
const otherLibrary = [
  "-stdlib=libc++",
  "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY",
  "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW",
];

async function inParallel(items, work) {
  const queue = [...items];
  const worker = async () => {
    while (queue.length > 0) await work(queue.shift());
  };
  await Promise.all(Array.from({ length: Number(jobs) }, worker));
}

const argumentsOf = (command) =>
  command.match(/(?:\\.|"(?:\\.|[^"])*"|[^\s"\\])+/g).map((word) => word.replace(/\\(.)|"/g, "$1"));

// The flags of a g++ command that matter to clang, and which of the shared precompiled headers it uses.
function describe({ command, file }) {
  const words = argumentsOf(command);
  const flags = words.filter((word, at) => /^-(D|I|isystem|std=|fPIC)/.test(word) || words[at - 1] === "-isystem");
  const header = words.find((word) => word.endsWith("/cmake_pch.hxx"));
  // Without NDEBUG, the conditions of assertions are checked too.
  return {
    file,
    flags: [...otherLibrary, ...flags.filter((flag) => flag !== "-DNDEBUG" && flag !== "-DQT_NO_DEBUG")],
    header,
    kind: header?.match(/pch_(\w+)\.dir/)[1],
    target: command.match(/CMakeFiles\/([^/]+)\.dir\/\S+\.o\b/)[1],
  };
}

// Sources include what moc and protoc write, so that has to exist first.
async function generateSources(units) {
  const { stdout } = await run("ninja", ["-C", buildDir, "-t", "targets", "all"]);
  const outputs = stdout.split("\n").map((line) => line.split(": ")[0]);
  const needsMoc = units.filter(({ file }) => readFileSync(file, "utf8").includes('.moc"'));
  await run("ninja", ["-C", buildDir, ...outputs.filter((name) => name.endsWith(".pb.h")), "build.ninja"]);
  // Its own target would first build every library that the program links.
  await inParallel(new Set(needsMoc.map(({ target }) => target)), async (target) => {
    const folder = outputs.find((name) => name.endsWith(`/${target}_autogen/mocs_compilation.cpp`));
    const info = resolve(buildDir, folder, `../../CMakeFiles/${target}_autogen.dir/AutogenInfo.json`);
    await run("cmake", ["-E", "cmake_autogen", info, JSON.parse(readFileSync(info)).CONFIG ?? ""]);
  });
}

const precompiledPath = ({ kind }) => join(workDir, `${kind}.pch`);

async function precompile(unit, units) {
  const header = join(workDir, `${unit.kind}.h`);
  copyFileSync(unit.header, header);
  // A macro that the header was made with must be the same in every source that uses it.
  const users = units.filter(({ kind }) => kind === unit.kind);
  const flags = unit.flags.filter((flag) => !flag.startsWith("-D") || users.every((user) => user.flags.includes(flag)));
  await run(clang("clang++"), [...flags, "-fpch-instantiate-templates", "-xc++-header", header, "-o", precompiledPath(unit)]);
}

async function tidy(unit) {
  const precompiled = unit.kind ? ["-include-pch", precompiledPath(unit)] : [];
  try {
    await run(clang("clang-tidy"), ["--quiet", unit.file, "--", ...unit.flags, ...precompiled]);
  } catch (error) {
    console.error(error.stdout || error.message);
    process.exitCode = 1;
  }
}

const commands = new Map(JSON.parse(readFileSync(join(buildDir, "compile_commands.json"))).map((c) => [c.file, c]));
const sources = new Set(files.map((file) => resolve(file).replace(/\.h$/, ".cpp")).filter(existsSync));
const units = [];
for (const source of sources) {
  if (commands.has(source)) {
    units.push(describe(commands.get(source)));
  } else {
    console.error(`${relative(".", source)} belongs to no target, so it is never compiled.`);
    process.exitCode = 1;
  }
}

mkdirSync(workDir, { recursive: true });
await generateSources(units);
const onePerKind = new Map(units.filter(({ kind }) => kind).map((unit) => [unit.kind, unit]));
await inParallel(onePerKind.values(), (unit) => precompile(unit, units));
await inParallel(units, tidy);
