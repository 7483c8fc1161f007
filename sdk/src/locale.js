// Sends the device's language and time zone with a call.

/**
 * Make a call with the device's language and time zone. If the service refuses either, make it again without them.
 * @template T
 * @param {{ language?: string, timeZone?: string }} settings
 * @param {(locale: { language?: string, timeZone?: string }) => Promise<T>} call
 */
export function withLocale({ language, timeZone }, call) {
  return call({ language, timeZone }).catch((error) => {
    if (!/^(language|time_?zone)$/i.test(error.field)) throw error;
    return call({});
  });
}
