/** The `skip` of a lifecycle case, for a field that has no other value to change to. */
export const onlyValue = (path: string) => ({
  [`change ${path}`]: "Harness has no other value for it",
  [`drift ${path}`]: "Harness has no other value for it",
});
