// The types of the data whose shape an app's maker chooses.

/**
 * Declare your own types here, once, and the whole library uses them. Each member is optional.
 *
 * - `appData` is what your server writes to `me.appData`.
 * - `familyData` is what it writes for a family, which is each item of `me.familyData`.
 * - `appConfig` is what the operator sets in `meta.appConfig`.
 * - `values` is what you keep in `ohno.values`.
 * - `profile` and `profiles` are your own fields on a profile, and on `ohno.profiles`.
 *
 * @example
 * declare module "ohno-client" {
 *   interface AppTypes {
 *     appData: { coins?: number };
 *   }
 * }
 */
// biome-ignore lint/suspicious/noEmptyInterface: an app adds the members.
export interface AppTypes {}

/** The type that the app has declared under this name, or else `Otherwise`. */
export type AppType<Name extends string, Otherwise = Record<string, unknown>> =
  AppTypes extends Record<Name, infer Declared> ? Declared : Otherwise;

/** The app's own fields on one of the library's objects. They are missing until the app has written them. */
export type AppFields<Name extends string> = Partial<AppType<Name, Record<never, never>>>;
