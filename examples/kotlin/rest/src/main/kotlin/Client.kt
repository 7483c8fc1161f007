package ohno.rest

import kotlinx.coroutines.*
import ohno.rest.generated.apis.*
import ohno.rest.generated.models.*
import java.io.IOException
import java.time.Instant
import kotlin.time.Duration.Companion.seconds
import kotlin.time.TimeSource.Monotonic
import kotlin.time.toJavaDuration

/**
 * Keeps one player's copy true, and plays each of their moves once. It follows the list in docs/app-guide.md.
 * Give it a scope with one thread, such as Android's main one, and call it on that thread.
 */
class Client(private val service: Service, private val storage: Storage, private val scope: CoroutineScope) {
    var session = storage.read<Session>("session")
        private set
    var copy = runCatching { storage.read<Copy>("copy") }.getOrNull()?.takeIf { it.appVersion == APP_VERSION } ?: Copy()
        private set
    var unsent = storage.read<List<Unsent>>("unsent").orEmpty()
        private set

    /** Why the copy may be out of date. Show its problem's `userMessage`, or else that the device is offline. */
    var failure: Failure? = null
        private set

    /** Called after any of the above has changed. */
    var onChange: () -> Unit = {}

    /** Called for a move that will not be played. The problem is null if the move's position has gone. */
    var onRefusal: (Unsent, Problem?) -> Unit = { _, _ -> }

    /** The service's time, to compare with a deadline. It does not depend on the clock that the user can set. */
    val serverNow: Instant get() = serverTime + syncedAt.elapsedNow().toJavaDuration()

    private var loop: Job? = null
    private var isUpToDate = false
    private val faults = mutableMapOf<String, Int>()
    private var notBefore = Monotonic.markNow()
    private var serverTime = Instant.now()
    private var syncedAt = Monotonic.markNow()

    /** Makes a request that returns a token, and keeps that token. Call it only while there is no session. */
    suspend fun signIn(request: Connection.(key: String) -> SignedIn) {
        val meta = call { ProfileApi(url, http).getMeta() }
        val signedIn = Session(call(request).token, meta.serviceId)
        forget()
        storage.write("session", signedIn)
        session = signedIn
        refresh()
    }

    /** Makes any other request, and repeats it with the same idempotency key. Throws a `Failure` when it gives up. */
    suspend fun <Reply> call(request: Connection.(key: String) -> Reply): Reply {
        val (key, caller) = newKey() to session
        var failures = 0
        while (true) {
            try {
                return service.request(caller) { request(key) }
            } catch (failed: Failure) {
                if (failed.isFinal ||
                    failed.revokes(caller) ||
                    failed.retryAfter > 60.seconds ||
                    ++failures == 8
                ) {
                    throw failed
                }
                delay(failed.retryAfter + backOff(failures))
            }
        }
    }

    /** The moves to offer in a game of the copy. */
    fun moves(game: Game) = if (unsent.any { it.gameId == game.id }) emptyList() else game.legalMoves

    /** Stores a move, and sends it until it is answered, even after a restart. */
    fun play(move: Move, game: Game) {
        if (move !in moves(game)) return
        store(unsent + Unsent(move, game))
        restart()
        onChange()
    }

    /** Call it at launch, when the app comes back, when the network changes, and for a push. */
    fun refresh() {
        stop()
        restart()
    }

    /** Call it when the app goes into the background. */
    fun stop() {
        isUpToDate = false
        loop?.cancel()
    }

    private fun restart() {
        loop?.cancel()
        loop = scope.launch {
            var failures = 0
            while (isActive) {
                val session = session ?: break
                try {
                    delay(-notBefore.elapsedNow())
                    val wasUpToDate = isUpToDate // Catching up does not show that moves and waits get through.
                    step(session)
                    failure = null
                    if (wasUpToDate) failures = 0
                    onChange()
                } catch (error: IOException) {
                    ensureActive()
                    val failed = error as? Failure ?: Failure(error)
                    failure = failed
                    isUpToDate = false
                    notBefore = Monotonic.markNow() + failed.retryAfter
                    if (failed.revokes(session)) runCatching { forget() }
                    onChange()
                    delay(failed.retryAfter + backOff(++failures))
                }
            }
        }
    }

    /** Sends the oldest unsent move, and syncs. The move is kept until the copy shows its result. */
    private suspend fun step(session: Session) {
        val next = unsent.firstOrNull()?.takeIf { isUpToDate } ?: return sync(session, if (isUpToDate) 25 else 0)
        val isOutdated = next.isOutdated(copy.games[next.gameId])
        val problem = if (isOutdated) null else send(next, session)
        do sync(session, 0) while (!isUpToDate)
        store(unsent - next)
        if (isOutdated || problem != null) onRefusal(next, problem)
    }

    /** Returns the service's refusal, or null if the move was played. Throws if the move must be sent again. */
    private suspend fun send(next: Unsent, session: Session): Problem? {
        try {
            service.request(session) { PlayApi(url, http).makeMove(next.gameId, next.move, next.key) }
            return null
        } catch (failed: Failure) {
            val isGivenUp = failed.problem?.code == "INTERNAL" && faults.merge(next.key, 1, Int::plus)!! >= 5
            return if (failed.isFinal || isGivenUp) failed.problem else throw failed
        }
    }

    private suspend fun sync(session: Session, wait: Int) {
        val since = copy.since
        val reply = service.request(session, wait) { LiveUpdatesApi(url, http).sync(since = since, wait = wait) }
        if (reply.meta != null && reply.meta.serviceId != session.serviceId) {
            this.session = session.copy(serviceId = reply.meta.serviceId)
            storage.write("session", this.session)
        }
        copy = copy.after(reply)
        runCatching { storage.write("copy", copy) } // If this fails, the next launch catches up from the older copy.
        isUpToDate = !reply.more
        serverTime = reply.serverTime.toInstant()
        syncedAt = Monotonic.markNow()
    }

    private fun store(moves: List<Unsent>) {
        storage.write("unsent", moves)
        unsent = moves
    }

    private fun forget() {
        storage.removeAll()
        session = null
        copy = Copy()
        unsent = emptyList()
    }
}
