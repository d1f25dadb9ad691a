"""When staff are on duty."""

from typing import Annotated

from pydantic import BaseModel, Field, PlainValidator

from handrail.desk.hours.holidays import Holiday, read_holidays
from handrail.desk.hours.week import Shift, read_week


class HoursSettings(BaseModel):
    open: Annotated[tuple[Shift, ...], PlainValidator(read_week)] = read_week("24/7")
    holidays: Annotated[tuple[Holiday, ...], PlainValidator(read_holidays)] = ()
    usual_reply: str = Field("", examples=["within an hour"])
    answer_minutes: float = Field(2, gt=0, le=24 * 60, examples=[2])
