/** Runs a program to its end and gives what it printed. A status other than 0 throws, with all of its output. */
export async function runCommand(program: string, args: string[], options: Deno.CommandOptions = {}): Promise<string> {
  const { success, code, stdout, stderr } = await new Deno.Command(program, { ...options, args }).output();
  const [output, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!success) throw new Error(`${program} ${args.join(" ")} ended with ${code}:\n${output}\n${errors}`);
  return output;
}
