package ohno.rest

import ohno.rest.generated.apis.GamesApi
import ohno.rest.generated.apis.LobbyApi
import ohno.rest.generated.apis.PlayApi
import ohno.rest.generated.apis.ProfileApi
import ohno.rest.generated.infrastructure.ApiClient
import ohno.rest.generated.models.Action
import ohno.rest.generated.models.BotLevel
import ohno.rest.generated.models.Game
import ohno.rest.generated.models.NewGame
import ohno.rest.generated.models.NewGuest
import ohno.rest.generated.models.NewMove
import java.util.UUID

private val server = System.getenv("OHNO_URL") ?: "http://127.0.0.1:8000"
private const val POLL_MILLISECONDS = 100L

/** Plays one game against a bot, with the client that openapi-generator makes. */
fun main() {
    ApiClient.accessToken = ProfileApi(server).createGuest(newGuest = NewGuest("Example")).token
    val wanted = NewGame(seats = 2, bots = listOf(BotLevel.EASY))
    var game = LobbyApi(server).createGame(newGame = wanted, idempotencyKey = newKey())
    var shown = 0
    while (game.result == null) {
        game = if (game.myTurn) move(game) else waitFor(game)
        while (shown < game.version) {
            val actions = GamesApi(server).listActions(gameId = game.id, after = shown).items
            actions.forEach(::show)
            shown = actions.last().number
        }
    }
    println("Pictures: ${game.seats.joinToString { it.picture.name }}")
    println("Seat ${game.result.winnerSeat} wins. Scores: ${game.result.scores.joinToString()}")
}

private fun newKey() = UUID.randomUUID().toString()

private fun move(game: Game): Game {
    val chosen = game.legalMoves.random()
    val move = NewMove(chosen.type, game.version, targetSeat = chosen.targetSeat, card = chosen.card)
    return PlayApi(server).makeMove(gameId = game.id, newMove = move, idempotencyKey = newKey()).game
}

/** The generated client cannot read a stream, so this polls. An app would wait for a push. */
private fun waitFor(game: Game): Game {
    Thread.sleep(POLL_MILLISECONDS)
    return GamesApi(server).getGame(gameId = game.id)
}

private fun show(action: Action) {
    println("Action ${action.number} by ${action.by.name}")
    // Any other event is skipped, and so is any that a later server adds.
    for (event in action.events) {
        when (event.kind) {
            "ASKED" -> println("Seat ${event.seat} asks seat ${event.targetSeat} for ${event.card}")
            "SET_LAID" -> println("Seat ${event.seat} lays down ${event.card}")
        }
    }
}
