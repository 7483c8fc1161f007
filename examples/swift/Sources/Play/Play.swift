import Foundation
import OhNoClient

/// Plays one game against a bot, in place of an app's screens. Kill it and start it again, and it goes on.
@main @MainActor
struct Play {
    static func main() async throws {
        let settings = ProcessInfo.processInfo.environment
        let client = try Client(
            service: Service(url: settings["OHNO_URL"] ?? "http://127.0.0.1:8000"),
            storage: Storage(folder: URL(fileURLWithPath: "player")))
        let (changes, changed) = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
        client.onChange = { changed.yield() }
        client.onRefusal = { _, problem in say("Not played: \(problem?.code ?? "the position has gone")") }
        if client.session == nil { try await signIn(client) } else { client.refresh() }

        var shown: Int?
        var hasAskedForGame = false
        for await _ in changes where client.failure == nil || client.session == nil {
            guard client.session != nil else { return say("Signed out") }
            guard let game = client.copy.games.values.first else {
                if !hasAskedForGame { try await createGame(client) }
                hasAskedForGame = true
                continue
            }
            shown = await show(game, after: min(shown ?? game.seenVersion, game.version), client)
            if let move = client.moves(in: game).randomElement() { try client.play(move, in: game) }
            guard let result = game.result, client.unsent.isEmpty else { continue }
            if game.seenVersion == game.version { return show(result, of: game) }
            let seen = OhNoSeen(version: shown)
            _ = try? await client.call {
                try await PlayAPI.markSeen(gameId: game.id, idempotencyKey: $1, ohNoSeen: seen, apiConfiguration: $0)
            }
        }
    }

    static func signIn(_ client: Client) async throws {
        let guest = OhNoNewGuest(displayName: "Example")
        try await client.signIn {
            try await ProfileAPI.createGuest(ohNoNewGuest: guest, idempotencyKey: $1, apiConfiguration: $0)
        }
    }

    static func createGame(_ client: Client) async throws {
        let wanted = OhNoNewGame(seats: 2, bots: [.easy])
        _ = try await client.call {
            try await LobbyAPI.createGame(ohNoNewGame: wanted, idempotencyKey: $1, apiConfiguration: $0)
        }
    }

    /// Shows the actions after the one given, and returns the number of the last that was shown.
    static func show(_ game: OhNoGame, after: Int, _ client: Client) async -> Int {
        guard after < game.version else { return after }
        let page = try? await client.call { api, _ in
            try await GamesAPI.listActions(gameId: game.id, after: after, apiConfiguration: api)
        }
        guard let actions = page?.items, let last = actions.last else { return after }
        for action in actions {
            say("Action \(action.number) by \(action.by.rawValue)")
            // Any other event is skipped, and so is any that a later service adds.
            for event in action.events {
                switch (event.kind, event.seat, event.targetSeat, event.card?.rawValue) {
                case ("ASKED", let seat?, let target?, let card?): say("Seat \(seat) asks seat \(target) for \(card)")
                case ("SET_LAID", let seat?, _, let card?): say("Seat \(seat) lays down \(card)")
                default: break
                }
            }
        }
        return await show(game, after: last.number, client)
    }

    static func show(_ result: OhNoResult, of game: OhNoGame) {
        say("Pictures: \(game.seats.map(\.picture.rawValue).joined(separator: ", "))")
        say("Seat \(result.winnerSeat) wins. Scores: \(result.scores.map(String.init).joined(separator: ", "))")
    }
}

private func say(_ line: String) { FileHandle.standardOutput.write(Data("\(line)\n".utf8)) }
