package ohno.apollo

import com.apollographql.apollo.ApolloClient
import com.apollographql.apollo.api.ApolloRequest
import com.apollographql.apollo.api.Mutation
import com.apollographql.apollo.api.Operation
import com.apollographql.apollo.cache.normalized.api.MemoryCacheFactory
import com.apollographql.apollo.cache.normalized.normalizedCache
import com.apollographql.apollo.network.NetworkTransport
import com.apollographql.apollo.network.ws.GraphQLWsProtocol
import com.apollographql.apollo.network.ws.WebSocketNetworkTransport
import java.util.UUID

/** A client for one token: a normalized cache, persisted queries, and subscriptions over a WebSocket. */
fun connect(
    server: String,
    token: String? = null,
): ApolloClient {
    val headers =
        buildMap {
            put("x-app-platform", "ANDROID")
            put("x-app-version", "1.0.0")
            if (token != null) put("authorization", "Bearer $token")
        }
    val socket =
        WebSocketNetworkTransport
            .Builder()
            .serverUrl("$server/graphql")
            .protocol(GraphQLWsProtocol.Factory(connectionPayload = { headers }))
            .build()
    return ApolloClient
        .Builder()
        .serverUrl("$server/graphql")
        .apply { headers.forEach(::addHttpHeader) }
        .subscriptionNetworkTransport(NewIdForEachTry(socket))
        .normalizedCache(MemoryCacheFactory())
        .autoPersistedQueries()
        .build()
}

/** Sends a mutation with a key of its own, so that it is done once however often OkHttp sends it. */
suspend fun <D : Mutation.Data> ApolloClient.write(mutation: Mutation<D>): D =
    mutation(mutation).addHttpHeader("Idempotency-Key", UUID.randomUUID().toString()).execute().dataAssertNoErrors

/** After PersistedQueryNotFound, Apollo subscribes again under the same id, and the end of the first try ends both. */
private class NewIdForEachTry(
    private val socket: NetworkTransport,
) : NetworkTransport by socket {
    override fun <D : Operation.Data> execute(request: ApolloRequest<D>) =
        socket.execute(request.newBuilder().requestUuid(UUID.randomUUID()).build())
}
