import Foundation
import OhNoClient

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// A player's token, and the id of the service that gave it.
struct Session: Codable {
    let token: String
    var serviceId: String
}

/// The settings that the generated code needs for each request.
struct Service {
    static let appVersion = "1.0.0"
    let url: String

    func request(as session: Session?, heldFor seconds: Int = 0) -> OhNoClientAPIConfiguration {
        var headers = ["X-App-Platform": "IOS", "X-App-Version": Service.appVersion]
        headers["Authorization"] = session.map { "Bearer \($0.token)" }
        return .init(basePath: url, customHeaders: headers, interceptor: Timeout(seconds: seconds + 10))
    }
}

/// Why a request failed.
struct Failure: Error {
    /// Nil when the service did not answer. A proxy or a Wi-Fi login page may have answered instead.
    private(set) var problem: OhNoProblem?
    private(set) var retryAfter = Duration.zero

    init(_ error: Error) {
        guard case ErrorResponse.error(_, let body, let response, _) = error else { return }
        problem = body.flatMap { try? JSONDecoder().decode(OhNoProblem.self, from: $0) }
        let header = (response as? HTTPURLResponse)?.value(forHTTPHeaderField: "Retry-After")
        retryAfter = .seconds(header.flatMap { Int($0) } ?? 0)
    }

    /// Whether the same request would be refused again.
    var isFinal: Bool { problem.map { $0.status < 500 && ![401, 426, 429].contains($0.status) } ?? false }

    func revokes(_ session: Session?) -> Bool {
        guard let problem, let session, problem.status == 401 else { return false }
        return problem.serviceId == session.serviceId
            && ["SIGNED_OUT", "PLAYER_DELETED", "PLAYER_MERGED"].contains(problem.reason)
    }
}

/// A wait that doubles with each failure. It is partly random, so that apps do not all come back at once.
func backOff(after failures: Int) -> Duration {
    .seconds(min(0.2 * pow(2, Double(failures)), 15) * .random(in: 0.5...1))
}

private struct Timeout: OpenAPIInterceptor {
    let seconds: Int

    func intercept<T>(
        urlRequest: URLRequest, urlSession: URLSessionProtocol, requestBuilder: RequestBuilder<T>,
        completion: @Sendable @escaping (Result<URLRequest, Error>) -> Void
    ) {
        var request = urlRequest
        request.timeoutInterval = TimeInterval(seconds)
        completion(.success(request))
    }

    func retry<T>(
        urlRequest: URLRequest, urlSession: URLSessionProtocol, requestBuilder: RequestBuilder<T>, data: Data?,
        response: URLResponse?, error: Error, completion: @Sendable @escaping (OpenAPIInterceptorRetry) -> Void
    ) {
        completion(.dontRetry)
    }
}
