// Starts GraphiQL against this server. A subscription gets the token from the Headers tab.

const defaultQuery = `# 1. Run this, and copy the token.
# 2. In the Headers tab, write {"Authorization": "Bearer TOKEN"}.
# 3. Try: mutation { createGame(seats: 2, bots: [EASY]) { id hand } }

mutation {
  createGuest(displayName: "Guest") {
    token
  }
}
`;

const fetcher = GraphiQL.createFetcher({
  url: "/graphql",
  subscriptionUrl: `${location.origin.replace(/^http/, "ws")}/graphql`,
  enableIncrementalDelivery: false,
});

ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery, defaultEditorToolsVisibility: "headers" }),
);
