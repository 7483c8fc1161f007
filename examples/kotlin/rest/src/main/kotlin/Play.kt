package ohno.rest

import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.runBlocking
import ohno.rest.generated.apis.*
import ohno.rest.generated.models.*
import kotlin.io.path.Path

/** Plays one game against a bot, in place of an app's screens. Kill it and start it again, and it goes on. */
fun main() = runBlocking {
    val service = Service(System.getenv("OHNO_URL") ?: "http://127.0.0.1:8000")
    val client = Client(service, Storage(Path("player")), this)
    println(play(client))
    client.stop()
}

private suspend fun play(client: Client): String {
    val changes = Channel<Unit>(Channel.CONFLATED)
    client.onChange = { changes.trySend(Unit) }
    client.onRefusal = { _, problem -> println("Not played: ${problem?.code ?: "the position has gone"}") }
    if (client.session !=
        null
    ) {
        client.refresh()
    } else {
        client.signIn { ProfileApi(url, http).createGuest(NewGuest("Example"), it) }
    }

    var shown: Int? = null
    var hasAskedForGame = false
    while (true) {
        changes.receive()
        if (client.session == null) return "Signed out"
        if (client.failure != null) continue
        val game = client.copy.games.values.firstOrNull()
        if (game == null) {
            val wanted = NewGame(seats = 2, bots = listOf(BotLevel.EASY))
            if (!hasAskedForGame) client.call { LobbyApi(url, http).createGame(wanted, it) }
            hasAskedForGame = true
            continue
        }
        shown = show(game, minOf(shown ?: game.seenVersion, game.version), client)
        client.moves(game).randomOrNull()?.let { client.play(it, game) }
        if (game.result == null || client.unsent.isNotEmpty()) continue
        if (game.seenVersion == game.version) {
            println("Pictures: ${game.seats.joinToString { it.picture.value }}")
            return "Seat ${game.result.winnerSeat} wins. Scores: ${game.result.scores.joinToString()}"
        }
        runCatching { client.call { PlayApi(url, http).markSeen(game.id, it, Seen(shown)) } }
    }
}

/** Shows the actions after the one given, and returns the number of the last that was shown. */
private suspend fun show(game: Game, after: Int, client: Client): Int {
    if (after >= game.version) return after
    val page = runCatching { client.call { GamesApi(url, http).listActions(game.id, after) } }.getOrNull()
    val last = page?.items?.lastOrNull() ?: return after
    for (action in page.items) {
        println("Action ${action.number} by ${action.by.value}")
        // Any other event is skipped, and so is any that a later service adds.
        for (event in action.events) {
            when (event.kind) {
                "ASKED" -> println("Seat ${event.seat} asks seat ${event.targetSeat} for ${event.card}")
                "SET_LAID" -> println("Seat ${event.seat} lays down ${event.card}")
            }
        }
    }
    return show(game, last.number, client)
}
