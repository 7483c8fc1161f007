import Foundation
import OhNoClient

/// A move that the player has chosen. It is stored with its idempotency key until the service has answered it.
struct Unsent: Codable {
    let key: String
    let gameId: String
    let move: OhNoNewMove
    let position: String

    init(_ chosen: OhNoMove, in game: OhNoGame) {
        (key, gameId, position) = (UUID().uuidString, game.id, game.position)
        move = OhNoNewMove(
            type: chosen.type, targetSeat: chosen.targetSeat, card: chosen.card, expectedVersion: game.version)
    }

    /// Whether the service has been restored to another position. If the game has moved on, the service decides.
    func isOutdated(by game: OhNoGame?) -> Bool {
        guard let game else { return false }
        return game.version <= move.expectedVersion && game.position != position
    }
}

extension OhNoGame {
    fileprivate var position: String {
        "\(version) \(hand.map(\.rawValue)) \(pileCount) \(seats.map { [$0.handCount, $0.points] })"
    }
}
