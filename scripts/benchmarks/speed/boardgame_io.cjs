// Kalah on boardgame.io, for boardgame_io.py to time. Every line of output is JSON.
//
//   server [FOLDER]    prints its port, then answers each line with the bytes that it has carried
//   player PORT SEAT   takes "join MATCH" and "play"; after a game, prints when it saw each move
const { createInterface } = require("node:readline");
const { INVALID_MOVE } = require("boardgame.io/core");

const STORE = 6;
const print = (value) => console.log(JSON.stringify(value));
const lines = () => createInterface({ input: process.stdin }).on("close", process.exit);
const clockS = () => Number(process.hrtime.bigint()) / 1e9; // The same in every process.
const fullCups = (side) => [0, 1, 2, 3, 4, 5].filter((cup) => side[cup] > 0);

function sow({ G, playerID }, cup) {
  const own = G.sides[playerID];
  const other = G.sides[1 - playerID];
  if (!fullCups(own).includes(cup)) return INVALID_MOVE;
  let [side, place, beads] = [own, cup, own[cup]];
  own[cup] = 0;
  for (; beads > 0; beads--) {
    place++;
    if (place > (side === own ? STORE : STORE - 1)) [side, place] = [side === own ? other : own, 0];
    side[place]++;
  }
  if (side === own && place !== STORE && own[place] === 1 && other[5 - place] > 0) {
    own[STORE] += 1 + other[5 - place];
    own[place] = other[5 - place] = 0;
  }
}

// With no extra goes, a player never moves again before the server has answered its last move.
const game = {
  name: "kalah",
  setup: () => ({ sides: [0, 1].map(() => [4, 4, 4, 4, 4, 4, 0]) }),
  moves: { sow },
  turn: { minMoves: 1, maxMoves: 1 },
  endIf: ({ G }) => G.sides.some((side) => fullCups(side).length === 0) || undefined,
};

async function server(folder) {
  const { FlatFile, Server } = require("boardgame.io/server");
  const db = folder && new FlatFile({ dir: folder });
  const running = Server({ games: [game], origins: [], db });
  const { appServer } = await running.run({ port: { host: "127.0.0.1", port: 0 } });
  const sockets = [];
  appServer.on("connection", (socket) => sockets.push(socket));
  print({ port: appServer.address().port });
  lines().on("line", () => {
    print({ bytes: sockets.reduce((sum, s) => sum + s.bytesRead + s.bytesWritten, 0) });
  });
}

async function player(port, playerID) {
  const { Client } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  const socketOpts = { transports: ["websocket"] };
  const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts });
  const client = Client({ game, multiplayer, playerID, matchID: "lobby", debug: false });
  const synced = () => new Promise((resolve) => client.transport.socket.once("sync", resolve));
  let onState = () => {};
  const until = (holds) =>
    new Promise((resolve) => {
      onState = (state) => state && holds(state) && resolve(clockS());
      onState(client.getState());
    });
  client.subscribe((state) => onState(state));
  let chance = 1 + Number(playerID);

  async function play() {
    const [made, seen] = [[], []];
    const isOver = ({ ctx, _stateID }, turn) => ctx.gameover && _stateID === turn;
    for (let turn = 0; !isOver(client.getState(), turn); turn++) {
      if (turn % 2 === Number(playerID)) {
        const cups = fullCups(client.getState().G.sides[playerID]);
        chance = (chance * 16807) % 2147483647;
        made.push(clockS());
        client.moves.sow(cups[chance % cups.length]);
        // The client shows its own move at once, but only the server ends the turn or the game.
        await until(({ ctx }) => ctx.gameover || ctx.turn > turn + 1);
      } else {
        seen.push(await until((state) => state._stateID > turn));
      }
    }
    return { made, seen };
  }

  client.start();
  await synced();
  for await (const line of lines()) {
    const [command, match] = line.split(" ");
    if (command === "join") {
      client.updateMatchID(match);
      await synced();
      print({ joined: match });
    } else {
      print(await play());
    }
  }
}

const [role, ...words] = process.argv.slice(2);
({ server, player })[role](...words);
