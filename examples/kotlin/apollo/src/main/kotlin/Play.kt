package ohno.apollo

import com.apollographql.apollo.ApolloClient
import com.apollographql.apollo.api.Optional
import com.apollographql.apollo.cache.normalized.FetchPolicy
import com.apollographql.apollo.cache.normalized.fetchPolicy
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.onEach
import ohno.apollo.generated.CreateGameMutation
import ohno.apollo.generated.CreateGuestMutation
import ohno.apollo.generated.GameUpdatesSubscription
import ohno.apollo.generated.MakeMoveMutation
import ohno.apollo.generated.MyGamesQuery
import ohno.apollo.generated.TableQuery
import ohno.apollo.generated.fragment.Table
import ohno.apollo.generated.type.MoveInput
import kotlin.system.exitProcess

/** Plays one game against a bot, driven by the subscription. */
suspend fun main() {
    val outcome = runCatching { signUpAndPlay(System.getenv("OHNO_URL") ?: "http://127.0.0.1:8000") }
    outcome.exceptionOrNull()?.printStackTrace()
    exitProcess(if (outcome.isSuccess) 0 else 1) // OkHttp's idle threads would keep the JVM for another minute.
}

private suspend fun signUpAndPlay(server: String) {
    val guest = connect(server).use { it.write(CreateGuestMutation("Example")).createGuest }
    connect(server, guest.token).use { client ->
        val made = client.write(CreateGameMutation()).createGame.table
        play(client, made.id)

        // A list with fewer fields of each seat leaves the cached table whole.
        client.query(MyGamesQuery()).execute().dataAssertNoErrors
        val cached = client.query(TableQuery(made.id)).fetchPolicy(FetchPolicy.CacheOnly).execute()
        val table = cached.dataAssertNoErrors.game.table
        val result = checkNotNull(table.result)
        println("Pictures: ${table.seats.joinToString { it.picture.name }}")
        println("Seat ${result.winnerSeat} wins. Scores: ${result.scores.joinToString()}")
    }
}

private suspend fun play(
    client: ApolloClient,
    gameId: String,
) {
    client
        .subscription(GameUpdatesSubscription(gameId, after = 0))
        .toFlow()
        .map { it.dataAssertNoErrors.gameUpdates }
        .onEach { show(it.action) }
        .first { (action, game) ->
            // While the game is ahead of the action, more actions are on their way.
            val caughtUp = action.number == game.table.version
            if (caughtUp && game.table.myTurn) move(client, game.table)
            caughtUp && game.table.result != null
        }
}

private suspend fun move(
    client: ApolloClient,
    table: Table,
) {
    val (type, targetSeat, card) = table.legalMoves.random()
    val move = MoveInput(type, Optional.presentIfNotNull(targetSeat), Optional.presentIfNotNull(card))
    client.write(MakeMoveMutation(table.id, move, table.version))
}

private fun show(action: GameUpdatesSubscription.Action) {
    println("Action ${action.number} by ${action.by}")
    // Any other event is skipped, and so is any that a later server adds.
    for (event in action.events) {
        event.onAsked?.run { println("Seat $seat asks seat $targetSeat for $card") }
        event.onSetLaid?.run { println("Seat $seat lays down $card") }
    }
}
