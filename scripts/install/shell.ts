import spawn from "cross-spawn";

const TIME_LIMIT_MS = 15 * 60_000;

/** Runs commands in one folder. Their output is shown only when they fail. */
export class Shell {
  constructor(
    readonly cwd: string,
    readonly env: NodeJS.ProcessEnv = process.env,
  ) {}

  with(env: NodeJS.ProcessEnv, cwd = this.cwd): Shell {
    return new Shell(cwd, { ...this.env, ...env });
  }

  run(program: string, ...args: string[]): string {
    const options = { cwd: this.cwd, env: this.env, timeout: TIME_LIMIT_MS, maxBuffer: 2 ** 26 };
    const { status, error, stdout, stderr } = spawn.sync(program, args, { ...options, encoding: "utf8" });
    if (status === 0) return stdout;
    throw new Error(`${[program, ...args].join(" ")} failed in ${this.cwd}:\n${error?.message ?? stdout + stderr}`);
  }
}
