/**
 * What the page reads of the messages in proto/sixphase/v1/, as JSON: a 64-bit number is a string,
 * an enum is its name, and an empty list or unset message is absent. Only the type checker reads
 * this file.
 *
 * @typedef {{code: string, character: string, message: string}} Refusal
 * @typedef {{code: string, message: string}} Warning
 * @typedef {{kind: string, context: string}} Boundary
 * @typedef {{explicit_action: boolean, montage: string, context: string, play_rate: number,
 *   regions?: string[]}} ActionWindow
 * @typedef {{name: string, stage: string, cycle: number, strength: number, position?: number[]}}
 *   RegionState
 * @typedef {{name: string, down: boolean, planted: boolean, offset?: number[],
 *   positions?: number[]}} FootState
 * @typedef {{rate: number, crouch_rate: number, als_rate: number, source: string,
 *   clamped: boolean, ground_speed: number, confidence: number, slide?: number}} PlayRate
 * @typedef {{region: string, stage: string, time: number, cycle: number, strength: number}}
 *   PhaseResponse
 * @typedef {{region: string, start: number, peak: number, end: number}} Strike
 * @typedef {{region: string, open: number, close: number, strength: number}} Hit
 * @typedef {{context: string, hits?: Hit[], no_attack: boolean, strikes?: Strike[]}} Action
 * @typedef {{profile: string, action: Action, plays: string, spread: number}} LearnedAction
 * @typedef {{region: string, context: string, montage: string, hit: number, open: boolean,
 *   time: number, strength: number, cut_short: boolean}} HitWindow
 * @typedef {{context: string, montage: string, number: number, hit: Hit}} OpenHit
 * @typedef {{region: string, time: number, cycle: number}} CycleEnd
 * @typedef {{foot: string, down: boolean, time: number}} Footfall
 * @typedef {{foot: string, turn?: number[]}} FootOffset
 * @typedef {{responses?: PhaseResponse[], cycle_ends?: CycleEnd[], footfalls?: Footfall[],
 *   foot_offsets?: FootOffset[], hit_windows?: HitWindow[]}} TickReply
 * @typedef {{ended: boolean, cause: string, seconds: number, file: string}} Recording
 * @typedef {{world: string, character: string}} SessionKey
 *
 * @typedef {object} World
 * @property {string} name
 * @property {number} session_count
 * @property {number} idle_seconds
 * @property {string} refusals
 * @property {Refusal} [last_refusal]
 * @property {Recording} [recording]
 *
 * @typedef {object} Session
 * @property {string} world
 * @property {string} character
 * @property {string} name
 * @property {string} profile
 * @property {string[]} [required_bones]
 * @property {string} up_axis
 * @property {number} meters_per_unit
 * @property {number} height
 * @property {boolean} preview
 * @property {boolean} pose_source_bound
 * @property {RegionState[]} [regions]
 * @property {FootState[]} [feet]
 * @property {ActionWindow[]} [windows]
 * @property {OpenHit[]} [open_hits]
 * @property {Boundary[]} [queued_boundaries]
 * @property {{time: number, applied_rate: number, positions?: number[], component?: number[]}}
 *   [last_pose]
 * @property {{speed: number, crouch: number}} [last_locomotion]
 * @property {PlayRate} [last_play_rate]
 * @property {Record<string, string>} [counters]
 * @property {Refusal} [last_refusal]
 * @property {Warning[]} [warnings]
 * @property {Recording} [recording]
 *
 * @typedef {{session?: Session, reply?: TickReply, boundaries?: Boundary[], dropped: string}}
 *   SessionUpdate
 *
 * @typedef {object} Verdict A forecast, and what `sixphase inspect` judges to have become of it.
 * @property {string} region
 * @property {string} strike Names it among the region's, but not among laps or plays of one id.
 * @property {number} start
 * @property {number} peak
 * @property {number} end
 * @property {number} spread
 * @property {"awaited" | "came" | "missed" | "withdrawn" | "replaced"} outcome
 * @property {number} [came] The time of the peak that bore it out.
 *
 * @typedef {{update: SessionUpdate, verdicts: Verdict[]} | {quiet: Session} |
 *   {end: "gone" | "silent" | "full" | "failed", reason: string}} Relayed As relay.h describes.
 */
export {};
