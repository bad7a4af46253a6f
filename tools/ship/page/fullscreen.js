// Puts the whole page in full screen, and tells the game whether it is.

let isAsking = false;

export const fullscreen = {
  canFullscreen: () => document.fullscreenEnabled === true,
  isFullscreen: () => isAsking || Boolean(document.fullscreenElement),

  /** @param {boolean} isOn */
  setFullscreen(isOn) {
    if (isOn && !document.fullscreenElement) {
      // A browser refuses unless a key or a tap has just been made, and the setting then turns off.
      isAsking = true;
      const request = navigator.userActivation?.isActive === false ? undefined : document.documentElement.requestFullscreen?.();
      Promise.allSettled([request]).then(() => (isAsking = false));
    } else if (!isOn && document.fullscreenElement) {
      document.exitFullscreen();
    }
  },
};
