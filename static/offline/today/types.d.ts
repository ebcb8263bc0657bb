/** The address of each item's picture, by the item's id. */
type Pictures = Map<string, string | null | undefined>;

interface TodayTab {
  label: string;
  icon: string;
  href: string;
  isCurrent: boolean;
  isFormer?: boolean;
}
