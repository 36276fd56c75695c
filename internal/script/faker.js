// @ts-check
/* exported makeFaker */

/** Gives the most used of the providers that Maestro's faker has. */
function makeFaker() {
  const between = (/** @type {number} */ low, /** @type {number} */ high) => low + Math.floor(Math.random() * (high - low));
  const pick = (/** @type {string | string[]} */ choices) => choices[between(0, choices.length)];
  const oneOf = (/** @type {string} */ list) => () => pick(list.split(" "));
  const drawn = (/** @type {string} */ signs, /** @type {number} */ count) => Array.from({ length: count }, () => pick(signs)).join("");
  const letters = (count = 8) => drawn("abcdefghijklmnopqrstuvwxyz", count);
  const digits = (count = 8) => drawn("123456789", Math.min(count, 1)) + drawn("0123456789", count - 1);
  const hex = (/** @type {number} */ count) => drawn("0123456789abcdef", count);

  const firstName = oneOf("Alex Ana Ben Chloe David Elena Farid Grace Hana Ivan Jamal Kim Lena Mei Noah Olga Pablo Rosa Sam Tariq");
  const lastName = oneOf("Adams Berg Chen Diaz Evans Fischer Garcia Haddad Ito Jones Khan Lopez Moreau Novak Okafor Park Rossi Silva");
  const fullName = () => `${firstName()} ${lastName()}`;
  const city = oneOf("Accra Berlin Cairo Dublin Hanoi Lima Lisbon Madrid Nairobi Osaka Oslo Perth Quito Seoul Toronto Vienna");
  const country = oneOf("Brazil Canada Chile Egypt France Ghana India Italy Japan Kenya Mexico Norway Peru Poland Spain Vietnam");
  const word = oneOf("amber bridge candle delta engine forest garden harbour island jacket lantern meadow needle orchard pebble river");
  const username = () => firstName().toLowerCase() + letters(4) + digits(4);
  const email = () => `${username()}@example.com`;
  const phone = () => "20255501" + drawn("0123456789", 2);
  const sentence = (count = 6) => Array.from({ length: count }, word).join(" ") + ".";
  const uuid = () => `${hex(8)}-${hex(4)}-4${hex(3)}-${pick("89ab")}${hex(3)}-${hex(12)}`;

  /** @type {Record<string, Record<string, unknown>>} */
  const providers = {
    name: { firstName, lastName, fullName, name: fullName, username },
    internet: { emailAddress: email, safeEmailAddress: email, username, uuid, password: () => `A${letters(8)}${digits(3)}!` },
    address: { city, cityName: city, country, zipCode: () => digits(5), streetAddress: () => `${digits(2)} ${lastName()} Street` },
    color: { name: oneOf("black blue brown green grey indigo orange pink purple red teal violet white yellow") },
    number: { digits, digit: () => String(between(0, 10)), randomDigit: () => between(0, 10), numberBetween: between },
    phoneNumber: { phoneNumber: phone, cellPhone: phone },
    lorem: { word, sentence, characters: letters },
    text: { text: letters },
  };

  /** Names what is missing, where a plain object would say only that undefined is no function. */
  const named = (/** @type {string} */ path, /** @type {Record<string | symbol, unknown>} */ known) =>
    new Proxy(known, {
      get(_, name) {
        if (typeof name === "symbol" || name in known) return known[name];
        throw new TypeError(`${path}.${name} is not supported. There are: ${Object.keys(known).join(", ")}`);
      },
    });
  const calls = Object.entries(providers).map(([name, provider]) => [name, () => named(`faker.${name}()`, provider)]);
  return named("faker", Object.fromEntries(calls));
}
