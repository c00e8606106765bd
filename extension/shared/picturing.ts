// What is said about a picture that she has right-clicked.

/** In shares of a picture's width and height. */
export interface Crop {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface ClickedPicture {
  /** As a `data:` address: the picture, or else all that the tab shows. Missing if neither could be had. */
  data?: string;
  /** Where in the tab the picture stands. */
  crop?: Crop;
  /** The address of its page, which is not its own evidence. */
  page?: string;
}

export interface PictureCalls {
  /** Holds it in memory until the window's side panel takes it. */
  hold_picture: { input: { windowId: number; picture: ClickedPicture }; output: void };
  take_picture: { input: number; output: ClickedPicture | null };
}
