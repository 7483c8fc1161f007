package ohno.rest

import kotlinx.coroutines.suspendCancellableCoroutine
import ohno.rest.generated.infrastructure.*
import ohno.rest.generated.models.Problem
import okhttp3.Call
import okhttp3.OkHttpClient
import java.io.IOException
import kotlin.concurrent.thread
import kotlin.math.pow
import kotlin.random.Random
import kotlin.time.Duration.Companion.seconds
import kotlin.time.toJavaDuration

const val APP_VERSION = "1.0.0"
private val REVOCATIONS = setOf("SIGNED_OUT", "PLAYER_DELETED", "PLAYER_MERGED")

/** A player's token, and the id of the service that gave it. */
data class Session(val token: String, val serviceId: String)

/** What the constructor of a generated API takes. */
class Connection(val url: String, val http: Call.Factory)

/** Runs the generated code, which blocks, as a request that can be cancelled. It throws a `Failure`. */
class Service(private val url: String) {
    private val shared = OkHttpClient()

    suspend fun <Reply> request(session: Session?, heldFor: Int = 0, block: Connection.() -> Reply): Reply =
        suspendCancellableCoroutine { waiting ->
            val timeout = (heldFor + 10).seconds.toJavaDuration()
            val client = shared.newBuilder().callTimeout(timeout).readTimeout(timeout).build()
            val http = Call.Factory { plain ->
                val request = plain.newBuilder().header(
                    "X-App-Platform",
                    "ANDROID",
                ).header("X-App-Version", APP_VERSION)
                if (session != null) request.header("Authorization", "Bearer ${session.token}")
                client.newCall(request.build()).also { call -> waiting.invokeOnCancellation { call.cancel() } }
            }
            thread(isDaemon = true) {
                waiting.resumeWith(runCatching { Connection(url, http).block() }.recoverCatching { throw Failure(it) })
            }
        }
}

/** Why a request failed. */
class Failure(cause: Throwable) : IOException(cause) {
    private val reply = (cause as? ClientException)?.response ?: (cause as? ServerException)?.response
    private val body = (reply as? ClientError<*>)?.body ?: (reply as? ServerError<*>)?.body

    /** Null when the service did not answer. A proxy or a Wi-Fi login page may have answered instead. */
    val problem = runCatching { Serializer.moshi.adapter(Problem::class.java).fromJson("$body") }.getOrNull()
    val retryAfter = ((reply as? ApiResponse<*>)?.headers?.get("retry-after")?.first()?.toIntOrNull() ?: 0).seconds

    /** Whether the same request would be refused again. */
    val isFinal = problem != null && problem.status < 500 && problem.status !in setOf(401, 426, 429)

    fun revokes(session: Session?) = session != null &&
        problem?.status == 401 &&
        problem.serviceId == session.serviceId &&
        problem.reason in REVOCATIONS
}

/** A wait that doubles with each failure. It is partly random, so that apps do not all come back at once. */
fun backOff(failures: Int) = minOf(0.2 * 2.0.pow(failures), 15.0).seconds * Random.nextDouble(0.5, 1.0)
