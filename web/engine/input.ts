/** The numbers that keys travel as. */

/** USB usage ids. Like `KeyboardEvent.code` they name positions, and SDL's scancodes are these. */
export const KEY_USAGES = new Map(
  Object.entries({
    KeyA: 4,
    KeyD: 7,
    KeyE: 8,
    KeyQ: 20,
    KeyR: 21,
    KeyS: 22,
    KeyW: 26,
    Minus: 45,
    Equal: 46,
    Home: 74,
    ArrowRight: 79,
    ArrowLeft: 80,
    ArrowDown: 81,
    ArrowUp: 82,
    NumpadSubtract: 86,
    NumpadAdd: 87,
    ShiftLeft: 225,
    ShiftRight: 229,
  }),
);

/** The rest move the camera. */
export const SHIP_KEYS = /^Key[WASDQE]$/;
