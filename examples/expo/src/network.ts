// Tells of real changes of network. Android also reports every change of signal strength or bandwidth.

import { addNetworkStateListener, getNetworkStateAsync, type NetworkState } from "expo-network";

const summary = ({ type, isConnected, isInternetReachable }: NetworkState) =>
  [type, isConnected, isInternetReachable].join();

export function onNetworkChange(listener: () => void) {
  let last: string | undefined;
  getNetworkStateAsync().then((state) => {
    last ??= summary(state);
  }, console.warn);
  addNetworkStateListener((state) => {
    if (summary(state) === last) return;
    last = summary(state);
    listener();
  });
}
