package ohno.rest

import ohno.rest.generated.models.*
import java.util.UUID

/** A move that the player has chosen. It is stored with its idempotency key until the service has answered it. */
data class Unsent(val key: String, val gameId: String, val move: NewMove, val position: String) {
    constructor(chosen: Move, game: Game) :
        this(newKey(), game.id, NewMove(chosen.type, game.version, chosen.targetSeat, chosen.card), game.position)

    /** Whether the service has been restored to another position. If the game has moved on, the service decides. */
    fun isOutdated(game: Game?) = game != null && game.version <= move.expectedVersion && game.position != position
}

fun newKey() = UUID.randomUUID().toString()

private val Game.position get() = "$version $hand $pileCount ${seats.map { listOf(it.handCount, it.points) }}"
