// The operator's privacy, terms and support pages, which the stores ask for.

import { useStore } from "ohno-client/react";
import { Linking } from "react-native";
import { useClient } from "../client";
import { Button, Row } from "../ui";

export function Links() {
  const links = useStore(useClient().status).meta?.links;
  const pages = Object.entries({ Privacy: links?.privacy, Terms: links?.terms, Support: links?.support });
  return (
    <Row>
      {pages.map(([title, url]) =>
        url ? <Button key={title} title={title} onPress={() => Linking.openURL(url)} /> : null,
      )}
    </Row>
  );
}
