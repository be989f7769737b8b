// A game like ours on boardgame.io. Usage: node server.js whole|deltas [FOLDER]. Without a folder, nothing is saved.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server, SocketIO } = require("boardgame.io/server");

const [sends, dir] = process.argv.slice(2);
const GM = "0";
const MOVES = {
  "act-under-fire": { stat: "cool" },
  "throw-money": { spends: "resources" },
  "seize-by-force": { stat: "hard", picks: { "10+": 3, "7-9": 2 } },
};

function make({ G, playerID, random, log }, id, by, inputs) {
  const move = MOVES[id];
  const sheet = G.sheets[by];
  if (!move || G.players[playerID] !== by) return INVALID_MOVE;
  const changes = [];
  if (move.spends) {
    if (!(inputs.spend >= 0 && inputs.spend <= sheet[move.spends])) return INVALID_MOVE;
    changes.push({ field: move.spends, old: sheet[move.spends], new: (sheet[move.spends] -= inputs.spend) });
  }
  const dice = random.D6(2);
  const modifier = move.spends ? inputs.spend : sheet[move.stat];
  const total = dice[0] + dice[1] + modifier;
  const band = total >= 10 ? "10+" : total >= 7 ? "7-9" : "6-";
  const asks = move.picks?.[band];
  if (asks) sheet.asked = asks;
  // In the framework's own log, an entry is sent once and the state stays small. A list in G would be slower.
  log.setMetadata({ move: id, by, dice, modifier, total, band, changes, asks });
}

function answer({ G, playerID, log }, by, picks) {
  if (G.players[playerID] !== by || G.sheets[by].asked !== picks.length) return INVALID_MOVE;
  delete G.sheets[by].asked;
  log.setMetadata({ by, picks });
}

const atOnce = (move) => ({ move, client: false, ignoreStaleStateID: true });

const game = {
  name: "like",
  setup: (_, table) => table,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { make: atOnce(make), answer: atOnce(answer) },
  playerView: ({ G, playerID }) => (playerID === GM ? G : { ...G, secrets: undefined }),
  disableUndo: true,
  deltaState: sends === "deltas",
};

Server({
  games: [game],
  origins: false,
  db: dir ? new FlatFile({ dir }) : undefined,
  transport: new SocketIO({ socketOpts: { transports: ["websocket"], perMessageDeflate: false } }),
})
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));
