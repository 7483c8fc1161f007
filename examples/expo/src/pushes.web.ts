// The web build has no pushes. The service's own web app shows how to use Web Push.

export const canPush = false;
export const registerForPushes = async () => {};
export const handlePushes = () => () => {};
