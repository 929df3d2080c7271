// The shapes of the wire protocol. Records keyed by an id are read with `own`, in lookup.js.

/**
 * @typedef {"land" | "cliff" | "gorse" | "sea" | "reef"} Terrain
 * @typedef {"ground" | "swimming" | "adrift" | "air"} Motion
 * @typedef {"shock" | "staggered" | "unconscious" | "down" | "drowning" | "dead" | "gagged"} Condition
 * @typedef {"gm" | "player" | "spectator"} Role
 * @typedef {"weapon" | "component" | "gear"} ItemKind
 * @typedef {"held" | "loose" | "secured"} Carried
 * @typedef {"light" | "one_handed" | "two_handed"} Grip
 */

/**
 * @typedef {{number: number, terrain: Terrain, neighbours?: number[], name?: string,
 *   region?: string, x?: number, y?: number, outline?: [number, number][]}} Eido
 * @typedef {{digest: string, media_type: string, width: number, height: number, x: number,
 *   y: number}} Picture
 * @typedef {{eidos: Eido[], picture: Picture | null}} Board
 * @typedef {{dice: "server" | "physical", event_roll: boolean, goal: "open" | "together" | "race",
 *   drowning: "final" | "rescue", pin_ends: "turn_end" | "turn_start",
 *   pinned_dexterity_zero: boolean, start_paused: boolean, round_limit: number | null}} Options
 * @typedef {{round: number, character: string | null, standard: boolean, move: boolean,
 *   attacks: number, movement: number | null, must_drift: boolean}} Turn
 * @typedef {{name: string, kind: ItemKind, carried: Carried, grip: Grip | null,
 *   damage: string | null, coin: boolean}} Item
 * @typedef {{id: string, name: string, kind: ItemKind, coin: boolean, eido: number}} LyingItem
 * @typedef {{eido: number, motion: Motion, hit_points: number, nonlethal: number,
 *   conditions: Condition[], grappling: string[], pinned_by: string | null,
 *   items: Record<string, Item>, grapple_modifier: number, ac: number, touch_ac: number,
 *   away: boolean, orders: {opportunities: boolean, resist: boolean}}} Character
 * @typedef {{name: string, size: string, windborne: boolean, npc: boolean, home: number | null,
 *   strength: number, dexterity: number, base_attack: number, hit_points: number, armour: number,
 *   escape_artist: number, concentration: number, feats: string[], climb: number,
 *   swim: number | null}} Sheet
 * @typedef {{id: string, state: "hidden" | "found" | "home", eido: number | null}} Coin
 * @typedef {{coin: string, character: string, clue: any, eidos: number[]}} Clue
 * @typedef {{reason: "together" | "race" | "all_dead" | "round_limit" | "gm",
 *   winners: string[]}} Ending
 * @typedef {{role: Role, name: string, characters: string[], bot: boolean}} Seat
 * @typedef {{id: string, name: string, eido: number | null, items: {id: string}[]}} Reserve
 * @typedef {{name: string, object: string, plant: string, animal: string, being: string}} Region
 */

/**
 * @typedef {object} View
 * @property {string} name
 * @property {string} description
 * @property {Options} options
 * @property {Board} board
 * @property {Turn} turn
 * @property {string[]} order
 * @property {boolean} paused
 * @property {Ending | null} ending
 * @property {Record<string, Character>} characters
 * @property {Record<string, Sheet>} sheets
 * @property {LyingItem[]} lying
 * @property {Coin[]} coins
 * @property {Clue[]} clues
 * @property {number[]} searched
 * @property {Reserve[]} reserves
 * @property {Region[]} regions
 * @property {Record<string, Seat>} seats
 * @property {{at: number, text: string}[]} bookmarks
 * @property {GameEvent[]} revealed
 */

/**
 * @typedef {{type: string} & Record<string, any>} GameEvent
 * @typedef {{type: string} & Record<string, any>} Command
 * @typedef {{sides: number, face: number, purpose: string, character?: string}} Die
 * @typedef {{seq: number, time: number, seat: string, id: string, events: GameEvent[],
 *   command?: Command, dice?: {rolls: Die[], key?: string, next?: string}}} LogRecord
 * @typedef {{audience: string, salt: string, event: GameEvent}} Secret
 * @typedef {Partial<Omit<View, "characters">> &
 *   {characters?: Record<string, Character | null>}} Changes
 * @typedef {{type: "commit", seq: number, hash: string, record: LogRecord, changes: Changes,
 *   secrets?: Secret[]}} Commit
 * @typedef {Commit | {type: "presence", seats: string[]}} Push
 * @typedef {{type: "refused", id: string | null, code: string, message: string, reason: string,
 *   values: Record<string, string | number>, rule?: string, sides?: number, purpose?: string,
 *   character?: string}} Refused
 */

/**
 * @typedef {{value: number, exact: string}} Chance
 * @typedef {{command: Command, rule: string, chance: Chance | null,
 *   cost: "free" | "move" | "standard" | "attack" | "full_round"}} Offer
 * @typedef {{command: Command, code: string, rule: string | null, message: string, reason: string,
 *   values: Record<string, string | number>}} RuledOut
 * @typedef {{eido: number, path: number[]}} Reach
 * @typedef {{face: number, eido: number, result: "gentle" | "carried" | "crash" | "splash" |
 *   "drown" | "swim" | "stay" | "ashore"}} FaceForecast
 * @typedef {{faces: FaceForecast[], eidos: {eido: number, chance: Chance}[], wound: Chance,
 *   drowning: Chance}} Forecast
 * @typedef {{seq: number, character: string, offers: Offer[], ruled_out: RuledOut[],
 *   reach: Reach[], forecast: Forecast | null}} Actions
 */

/**
 * @typedef {{seat: string, role: Role, name: string, characters: string[],
 *   token: string}} SeatLink
 * @typedef {{table: string, seats: SeatLink[], public_url: string | null}} Links
 * @typedef {{table: string, state: "playing" | "paused" | "ended" | "damaged", name: string,
 *   seq: number, time: number, round: number, turn: string | null, players: string[],
 *   problem: string | null, origin: "fork" | "import" | null}} TableSummary
 * @typedef {{scenario: string, name: string, description: string, goal: string, eidos: number,
 *   players: string[]}} ScenarioSummary
 * @typedef {{place: string, message: string}} Finding
 */

/**
 * The reply to each type of request.
 * @typedef {object} PlayReplies
 * @property {{protocol: number, seat: string, role: Role, seq: number, hash: string, head: number,
 *   view: View}} join
 * @property {{seq: number}} command
 * @property {{seq: number, view: View}} view
 * @property {{commits: Commit[], head: number}} history
 * @property {Actions} actions
 * @property {Links} links
 * @property {{rows: string[]}} qr
 * @property {{table: string, tokens: {gm: string, spectator: string,
 *   players: Record<string, string>}}} create
 * @property {{tables: TableSummary[]}} tables
 * @property {{scenarios: ScenarioSummary[]}} scenarios
 * @property {{size: number, digest: string}} upload
 * @property {{scenario: any, picture: string | null, problems: Finding[], notices: Finding[],
 *   winds: {eido: number, highest: number, lowest: number}[]}} check
 */

/** @typedef {PlayReplies & import("../replay/types.js").AuditReplies} Replies */

export {};
